"""The probabilities of all of a die's faces at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.bayes.distributions.base import Array, floats, require_between
from core.bayes.distributions.beta import Beta


@dataclass(frozen=True, eq=False, init=False)
class Dirichlet:
    """One shape for each face, along the last axis."""

    alphas: Array

    def __init__(self, alphas: Array | Sequence[float]) -> None:
        object.__setattr__(self, "alphas", floats(alphas))
        require_between(0, np.inf, alphas=self.alphas)
        if self.alphas.ndim == 0 or self.alphas.shape[-1] < 2:
            raise ValueError("alphas needs at least two faces")

    def update(self, counts: Array | Sequence[float]) -> Self:
        """The posterior after each face came up this many times."""
        seen = floats(counts)
        require_between(0, np.inf, counts=seen)
        if seen.shape[-1:] != self.alphas.shape[-1:]:
            raise ValueError("counts needs one number for each face")
        return type(self)(self.alphas + seen)

    def marginals(self) -> Beta:
        """Each face against all the others."""
        # Adding up the others keeps digits that the total minus one huge face would lose.
        return Beta(self.alphas, self.alphas @ (1 - np.eye(self.alphas.shape[-1])))
