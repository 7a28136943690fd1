"""The Bayes table: a few hypotheses about a proportion, each with its probability."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.bayes.distributions.base import Array, floats, quiet, require_between
from core.bayes.models.binomial import BINOMIAL, Trials


class ImpossibleData(ValueError):
    """Every hypothesis gives the data probability 0, so there is no posterior."""


@quiet
def _normalised(log_weights: Array) -> Array:
    shifted = log_weights - log_weights.max(axis=-1, keepdims=True)
    return floats(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


@dataclass(frozen=True, eq=False, init=False)
class BayesTable:
    """Hypotheses run along the last axis; the data broadcast against the axes before it.

    Probabilities are kept as logs, so later data can revive a row that has fallen below 1e-308.
    """

    thetas: Array
    log_probabilities: Array

    @quiet
    def __init__(self, thetas: Array | Sequence[float], weights: Array | Sequence[float]) -> None:
        values, shares = floats(thetas), floats(weights)
        require_between(0, 1, thetas=values)
        require_between(0, np.inf, weights=shares)
        if values.ndim == 0 or values.shape[-1:] != shares.shape[-1:]:
            raise ValueError("weights needs one number for each hypothesis")
        if (shares == 0).all(axis=-1).any():
            raise ValueError("weights cannot all be 0")
        object.__setattr__(self, "thetas", values)
        object.__setattr__(self, "log_probabilities", _normalised(np.log(shares)))

    @property
    @quiet
    def probabilities(self) -> Array:
        return floats(np.exp(self.log_probabilities))

    def log_likelihoods(self, data: Trials) -> Array:
        """log P(data | θ) for each hypothesis."""
        return BINOMIAL.log_likelihood(
            Trials(data.sum[..., None], data.size[..., None]), self.thetas
        )

    @quiet
    def log_evidence(self, data: Trials) -> Array:
        """log P(data): the total of prior × likelihood; −∞ for impossible data."""
        products = self.log_probabilities + self.log_likelihoods(data)
        return floats(np.logaddexp.reduce(products, axis=-1))

    def update(self, data: Trials) -> Self:
        """The posterior table.

        Impossible elements of an array are NaN; if none is possible, raises `ImpossibleData`.
        """
        products = self.log_probabilities + self.log_likelihoods(data)
        if np.isneginf(products).all():
            raise ImpossibleData("No hypothesis in the table can produce these data.")
        posterior = copy(self)
        object.__setattr__(posterior, "log_probabilities", _normalised(products))
        return posterior
