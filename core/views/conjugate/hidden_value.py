"""The true value behind simulated observations, which the link keeps without showing it."""

import re
import struct
from dataclasses import dataclass

import numpy as np

from core.scenarios.fields import Field, Number
from core.scenarios.values import Key
from core.views.conjugate.analysis import Analysis

HIDDEN = Key[float | None]("hidden")


@dataclass(frozen=True, eq=False)
class Sealed(Field):
    """A number as its eight bytes in hexadecimal, which a hall cannot read off the address."""

    like: Number
    """A field with the same limits."""

    def read(self, text: str) -> float:
        if re.fullmatch("[0-9a-f]{16}", text := text.strip()):
            value: float = struct.unpack(">d", bytes.fromhex(text))[0]
            if self.like.low <= value <= self.like.high:
                return value
        raise ValueError("is no value that this page has hidden")

    def sealed(self, value: float) -> str:
        return struct.pack(">d", np.clip(value, self.like.low, self.like.high)).hex()


def hidden_value(analysis: Analysis, rng: np.random.Generator) -> float:
    """The link's; until it has one, a value that the page's data could have come from."""
    if (kept := analysis.scenario[HIDDEN]) is not None:
        return kept
    (low, high), u = analysis.window, rng.uniform(0.1, 0.9)
    return float(analysis.likelihood.quantile(u) if analysis.data.size else low + u * (high - low))
