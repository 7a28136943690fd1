"""A proportion θ: successes in independent trials, and a Beta prior."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array, Real, floats, quiet, require_between
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_binomial import BetaBinomial
from core.bayes.models.base import Data, Model


@dataclass(frozen=True, eq=False)
class Trials(Data):
    """`successes` in `total` independent trials."""

    successes: Real
    total: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, successes=self.successes, total=self.total)
        # Rescaled data may overshoot by a rounding error.
        if (self.sum > self.size * (1 + 1e-14)).any():
            raise ValueError("successes cannot exceed total")

    @property
    def size(self) -> Array:
        return floats(self.total)

    @property
    def sum(self) -> Array:
        return floats(self.successes)

    @property
    def failures(self) -> Array:
        return floats(np.maximum(self.size - self.sum, 0))


class Binomial(Model[Beta, Trials]):
    def prior(self, *, mean: Real, strength: Real) -> Beta:
        return Beta.from_belief(mean=mean, strength=strength)

    def strength(self, belief: Beta) -> Array:
        return floats(belief.alpha + belief.beta)

    def from_totals(self, sum: Real, size: Real) -> Trials:
        return Trials(sum, size)

    def update(self, prior: Beta, data: Trials) -> Beta:
        return Beta(prior.alpha + data.sum, prior.beta + data.failures)

    def log_likelihood(self, data: Trials, theta: Real) -> Array:
        return floats(self.likelihood(data).log_density(theta) - np.log1p(data.size))

    def likelihood(self, data: Trials) -> Beta:
        return Beta(data.sum + 1, data.failures + 1)

    def predictive(self, belief: Beta, size: Real) -> BetaBinomial:
        return BetaBinomial(belief, size)

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Trials:
        return Trials(floats(rng.binomial(np.rint(size).astype(np.int64), theta)), size)

    @quiet
    def standard_error(self, data: Trials) -> Array:
        return floats(np.sqrt(data.sum * data.failures / data.size) / data.size)

    def p_value(self, data: Trials, null: Real) -> Array:
        return np.where(data.sum == 0, 1.0, Beta(data.sum, data.failures + 1).prob_below(null))

    def split(self, rng: np.random.Generator, data: Trials, sizes: Array) -> list[Trials]:
        successes, left = round(data.sum.item()), round(data.size.item())
        batches = []
        for size in np.rint(sizes).astype(np.int64).tolist():
            dealt = _deal(rng, successes, left - successes, size)
            batches.append(Trials(dealt, size))
            successes, left = successes - dealt, left - size
        return batches


def _deal(rng: np.random.Generator, successes: int, failures: int, size: int) -> int:
    """The successes among `size` trials taken without replacement."""
    if max(successes, failures) < 10**9:
        return int(rng.hypergeometric(successes, failures, size))
    # numpy stops at 10⁹. A fair coin sends each trial to one of two piles; the batch is either
    # part of the first pile, or all of it and part of the second.
    good, bad = int(rng.binomial(successes, 0.5)), int(rng.binomial(failures, 0.5))
    if size <= good + bad:
        return _deal(rng, good, bad, size)
    return good + _deal(rng, successes - good, failures - bad, size - good - bad)


BINOMIAL = Binomial()
