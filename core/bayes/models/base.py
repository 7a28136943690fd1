"""What a conjugate model declares, and what follows from that.

The vocabulary: θ is the unknown. A *belief* is a distribution of θ, before or after the data. The
*size* of data is how much was observed (trials, exposure, readings), and a prior's *strength* is
the size of the data that it is worth. The *outcome* is what a predictive predicts of such data.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

import numpy as np
from scipy.special import ndtri

from core.bayes.distributions.base import (
    Array,
    Distribution,
    Parametric,
    Piece,
    Real,
    floats,
    quiet,
)


class Data(ABC):
    """Sufficient statistics, as a frozen dataclass: `size` observations that add up to `sum`."""

    @property
    @abstractmethod
    def size(self) -> Array: ...

    @property
    @abstractmethod
    def sum(self) -> Array: ...

    @property
    def totals(self) -> tuple[Array, ...]:
        """The arguments from which `Model.from_totals` makes these data."""
        return self.sum, self.size

    @property
    def estimate(self) -> Array:
        """The maximum-likelihood estimate of θ; NaN without data."""
        return floats(self.sum / np.where(self.size > 0, self.size, np.nan))

    @property
    def outcome(self) -> Array:
        """The number whose distribution the likelihood and the predictive give."""
        return self.sum


P = TypeVar("P", bound=Parametric)
D = TypeVar("D", bound=Data)


class Model(ABC, Generic[P, D]):
    """Data of the kind `D`, and a prior of the family `P`, which the posterior belongs to too.

    Whatever is taken as known, such as a σ, is a field of the model.
    """

    @abstractmethod
    def prior(self, *, mean: Real, strength: Real) -> P:
        """The belief with this mean that is worth data of the size `strength`."""

    @abstractmethod
    def strength(self, belief: P) -> Array:
        """The size of the data that the belief is worth."""

    @abstractmethod
    def from_totals(self, sum: Real, size: Real) -> D:
        """Data with this sum and size. Fractions are allowed, and so is a size of 0."""

    @abstractmethod
    def update(self, prior: P, data: D) -> P:
        """The posterior."""

    @abstractmethod
    def log_likelihood(self, data: D, theta: Real) -> Array:
        """The log probability, or density, of the data's outcome given θ, constants included."""

    @abstractmethod
    def likelihood(self, data: D) -> Parametric:
        """The likelihood rescaled to area 1: the posterior under a flat prior."""

    @abstractmethod
    def predictive(self, belief: P, size: Real) -> Distribution:
        """Of the outcome of new data of this size, with θ averaged over the belief."""

    @abstractmethod
    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> D:
        """Fresh data given θ, one batch for each broadcast element."""

    @abstractmethod
    def standard_error(self, data: D) -> Array:
        """Of the estimate."""

    @abstractmethod
    def p_value(self, data: D, null: Real) -> Array:
        """Exact and one-sided: P(an estimate at least this large | θ = null)."""

    # The prior against the data.

    def weights(self, prior: P, data: D) -> tuple[Array, Array]:
        """Of the prior mean and of the estimate, whose weighted average is the posterior mean."""
        return self.strength(prior), data.size

    @quiet
    def prior_weight(self, prior: P, data: D) -> Array:
        """The prior's share of the posterior mean."""
        of_prior, of_data = self.weights(prior, data)
        return floats(of_prior / (of_prior + of_data))

    @quiet
    def prior_predictive_tail(self, prior: P, data: D) -> Array:
        """How often the prior would give an outcome this far out. A small one is a conflict."""
        tail = self.predictive(prior, data.size).smaller_tail(data.outcome)
        return np.where((data.size == 0) & prior.proper, 1.0, tail)

    @quiet
    def log_evidence(self, prior: P, data: D) -> Array:
        """log P(outcome), with θ averaged over the prior; NaN if that is improper."""
        evidence = self.predictive(prior, data.size).log_density(data.outcome)
        return np.where((data.size == 0) & prior.proper, 0.0, evidence)

    @quiet
    def log10_bayes_factor(self, prior: P, data: D, point: Real) -> Array:
        """This prior against θ = point; NaN if the prior is improper."""
        log_factor = self.log_evidence(prior, data) - self.log_likelihood(data, point)
        return floats(log_factor / np.log(10))

    # The data alone.

    @quiet
    def log_likelihood_area(self, data: D) -> Array:
        """The log of the area under the likelihood before it is rescaled."""
        rescaled = self.likelihood(data)
        theta = rescaled.centre
        return floats(self.log_likelihood(data, theta) - rescaled.log_density(theta))

    def confidence_interval(self, data: D, level: float = 0.95) -> Piece:
        """Wald's: the estimate ± z standard errors, even where that leaves the possible values."""
        margin = ndtri((1 + level) / 2) * self.standard_error(data)
        return floats(data.estimate - margin), floats(data.estimate + margin)

    # Data in batches.

    @property
    def no_data(self) -> D:
        return self.from_totals(0.0, 0.0)

    def summarise(self, observations: Sequence[float] | Array) -> D:
        """The sufficient statistics of single observations."""
        return self.from_totals(np.sum(observations), len(observations))

    def combine(self, first: D, second: D) -> D:
        """Two batches as one."""
        return self.from_totals(first.sum + second.sum, first.size + second.size)

    def split(self, rng: np.random.Generator, data: D, sizes: Array) -> list[D]:
        """Batches of these sizes that combine to give `data`.

        Here each gets its even share. A model that can deal them out at random does so.
        """
        return [self.resized(data, size) for size in sizes]

    def resized(self, data: D, size: Real) -> D:
        """Data of another size that give the same estimate."""
        return self.from_totals(data.sum / data.size * size, size)

    def with_nuisance_drawn(self, rng: np.random.Generator, belief: P, theta: Real) -> Self:
        """Ready to `simulate`: any further unknown, such as σ, is drawn from the belief given θ."""
        return self
