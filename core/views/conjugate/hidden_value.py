"""The true value behind simulated observations, which the link keeps without showing it."""

import re
import struct
from dataclasses import dataclass

import numpy as np

from core.scenarios.fields import Field, Number
from core.scenarios.form import Scenario
from core.views.conjugate.pair import Pair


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


def hidden_value(pair: Pair, scenario: Scenario, rng: np.random.Generator) -> float:
    """The link's; until it has one, a value that the page's data could have come from."""
    model = pair.model(scenario.at_rest)
    if scenario["hidden"] is not None:
        return float(scenario["hidden"])
    data, u = pair.data(scenario.at_rest), rng.uniform(0.1, 0.9)
    low, high = pair.window(scenario.at_rest)
    return float(model.likelihood(data).quantile(u) if data.size else low + u * (high - low))
