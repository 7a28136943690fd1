"""The words for the Poisson model."""

import numpy as np

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.poisson import POISSON, Events
from core.bayes.numerics.rounding import places_showing
from core.scenarios.fields import each, pair_of
from core.scenarios.numbers import write_roughly
from core.scenarios.stops import round_step
from core.scenarios.values import Key, Values
from core.screens.page import Changes, Code
from core.text import counted
from core.views.common.reproduce import Formulas, code, number
from core.views.common.settings import PRIOR_MEAN
from core.views.conjugate.example import DefaultRivals, Example, Window
from core.views.models.gamma_prior import RATE, SHAPE, gamma_prior, multiplied

TOTAL, EXPOSURE = Key[float]("total"), Key[float]("n")


_FORMULAS = Formulas(
    likelihood=code(
        """
        estimate, area = total / n, 1 / n
        log_likelihood = lambda lam: stats.poisson.logpmf(total, n * lam)
        """,
        """
        estimate <- total / n; area <- 1 / n
        log_likelihood <- function(lambda) dpois(total, n * lambda, log = TRUE)
        """,
    ),
    classical=code(
        "se, p_value = total**0.5 / n, stats.poisson.sf(total - 1, n * threshold)",
        "se <- sqrt(total) / n; p_value <- ppois(total - 1, n * threshold, lower.tail = FALSE)",
    ),
    evidence=code(
        "log_evidence = stats.nbinom.logpmf(total, shape, rate / (rate + n))",
        "log_evidence <- dnbinom(total, shape, rate / (rate + n), log = TRUE)",
    ),
    predictive=code(
        """
        expected = future * posterior.mean()
        predicted = expected, (expected * (1 + future / (rate + n))) ** 0.5
        """,
        "predicted <- c(future * m, sqrt(future * m * (1 + future / (rate + n))))",
    ),
)


def _step(mean: float) -> float:
    """A clear difference from a rate: two sds of one count, but at most the rate itself."""
    return float(min(mean, 2 * mean**0.5))


def _above(mean: float, steps: int) -> str:
    return f"{round(mean + steps * _step(mean), int(places_showing(_step(mean), 3))):.12g}"


class PoissonExample(Example[Gamma, Events]):
    model = POISSON
    statistics = TOTAL, EXPOSURE
    symbol = "λ"
    unknown = "rate per period"
    unit = "period"
    outcome = "events"
    estimate = "sample mean"
    likelihood = "chance of this total, however it is spread over the periods"
    why_area_is_one = "the exposure is exactly one period"
    formulas = _FORMULAS
    shapes = ("shape",)
    marks_means = True

    def prior(self, values: Values) -> Gamma:
        return gamma_prior(values)

    def describe_data(self, data: Events) -> str:
        return f"{counted(data.sum, 'event')} in {counted(data.size, 'period', exact=True)}"

    def derivation(self, prior: Gamma, data: Events) -> list[tuple[str, str]]:
        return multiplied(prior, data.sum, data.size)

    def code(self, prior: Gamma, data: Events) -> Code:
        shape, rate, total, n = map(number, (prior.shape, prior.rate, data.sum, data.size))
        return code(
            f"""
            shape, rate = {shape}, {rate}  # the prior
            total, n = {total}, {n}  # the data
            posterior = stats.gamma(shape + total, scale=1 / (rate + n))
            """,
            f"""
            shape <- {shape}; rate <- {rate}  # the prior
            total <- {total}; n <- {n}  # the data
            m <- (shape + total) / (rate + n)
            q <- function(p) qgamma(p, shape + total, rate = rate + n)
            above <- function(x) pgamma(x, shape + total, rate = rate + n, lower.tail = FALSE)
            """,
        )

    def read_batch(self, text: str) -> tuple[float, float]:
        return pair_of(each(whole=True), each(low=1e-9), missing="1")(text)

    def window(self, values: Values) -> Window:
        """Round numbers well beyond the data or, without data, the prior; from 0 unless far off."""
        count, size = values[TOTAL] + 1, values[EXPOSURE]
        if not size:
            count, size = float(values[SHAPE]), float(values[RATE])
        mean, reach = count / size, 5 * max(count**0.5 / size, (count / size) ** 0.5)
        if mean > 2 * reach:
            step = round_step(reach / 5)
            return (mean - reach) // step * step, (mean + reach) // step * step + step
        return 0.0, round_step(max(1.6 * count, count + 3 * count**0.5) / size)

    def outcome_window(self, window: Window, size: float) -> Window:
        return 0.0, 2 * window[1] * size + 1

    def default_rivals(self, values: Values, typical: float) -> DefaultRivals:
        mean = typical if np.isnan(values[PRIOR_MEAN]) else float(values[PRIOR_MEAN])
        return DefaultRivals(
            priors=f"{mean:.12g}:4,{_above(mean, 1)}:1,{_above(mean, 1)}:10",
            rival_mean=_above(typical, 3),
            rival_strength="5",
            gap=write_roughly(_step(typical) / 20, 1),
        )

    def exercise(self, values: Values, rng: np.random.Generator) -> Changes:
        mean = rng.integers(2, 9)
        counts = rng.poisson(mean * rng.choice([0.5, 1.8]), rng.choice([3, 5, 8]))
        belief = {"prior_mean": str(mean), "prior_strength": str(rng.choice([1, 2, 5, 10]))}
        return {**belief, "data": ",".join(map(str, counts))}


POISSON_EXAMPLE = PoissonExample()
