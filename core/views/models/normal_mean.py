"""The words for the Normal model with σ known, and those that it shares with σ unknown."""

import math
from abc import abstractmethod
from typing import Any

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.distributions.normal import Normal
from core.bayes.models.base import D, P
from core.bayes.models.normal_mean import NormalMean, Readings
from core.bayes.numerics.rounding import places_showing, to_places
from core.charts.inks import Ink
from core.scenarios.fields import each, pair_of
from core.scenarios.numbers import write_roughly
from core.scenarios.stops import round_step
from core.scenarios.values import Key, Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.text import (
    choose,
    fixed,
    fraction,
    in_full,
    places_of,
    rounded,
)
from core.views.common.reproduce import Formulas, code, number
from core.views.common.settings import PRIOR_MEAN
from core.views.common.summaries import estimate_of
from core.views.conjugate.example import DefaultRivals, Example, Window

PRIOR_SD = Key[Real]("prior_sd")
AVERAGE, SIZE, SIGMA = Key[float]("mean"), Key[float]("n"), Key[float]("sigma")

MAX_ABS_VALUE = 1e12
"""The limit on readings and means."""


def written_sum(of_prior: Real, of_data: Real, *more: Real, digits: int = 4) -> tuple[str, str]:
    """The terms and their total. They are rounded before they are added, so that it is theirs."""
    terms = [to_places(term, places_showing(term, digits)) for term in (of_prior, of_data, *more)]
    total = to_places(sum(terms), places_showing(sum(terms), digits))
    first, second, *rest = map(in_full, terms)
    written = [inked(Ink.PRIOR, first), inked(Ink.LIKELIHOOD, second), *rest]
    return " + ".join(written), in_full(total)


def _bell(of: Normal) -> str:
    centre = fixed(np.abs(of.mean), places_of(of))
    square = f"(μ {choose(of.mean < 0, '+', '−')} {centre})²"
    return choose(of.proper, f"exp(−{fraction(square, f'2 × {rounded(of.sd**2)}')})", "1")


_FORMULAS = Formulas(
    likelihood=code(
        """
        estimate, area = average, 1
        log_likelihood = lambda mu: stats.norm.logpdf(average, mu, sigma / n**0.5)
        """,
        """
        estimate <- average; area <- 1
        log_likelihood <- function(mu) dnorm(average, mu, sigma / sqrt(n), log = TRUE)
        """,
    ),
    classical=code(
        """
        se = sigma / n**0.5
        p_value = stats.norm.sf(average, threshold, se)
        """,
        "se <- sigma / sqrt(n); p_value <- pnorm(average, threshold, se, lower.tail = FALSE)",
    ),
    evidence=code(
        """
        spread = sigma * (1 / strength + 1 / n) ** 0.5
        log_evidence = stats.norm.logpdf(average, prior_mean, spread)
        """,
        """
        spread <- sigma * sqrt(1 / strength + 1 / n)
        log_evidence <- dnorm(average, prior_mean, spread, log = TRUE)
        """,
    ),
    predictive=code(
        "predicted = mean, (posterior.var() + sigma**2 / future) ** 0.5",
        "predicted <- c(m, sqrt(s^2 + sigma^2 / future))",
    ),
)


class ReadingsExample(Example[P, D]):
    """What is said of readings of one true value, whether their σ is known or not."""

    statistics: tuple[Key[float], ...] = AVERAGE, SIZE
    symbol = "μ"
    unknown = "true value"
    unit = "reading"
    outcome = "average"
    estimate = "sample mean"
    batch_help = "Where σ is unknown, a batch needs its sd too: SUM:SIZE:SD."
    marks_means = True

    @abstractmethod
    def noise(self, values: Values) -> float:
        """σ, or a rough guess of it. It sets the scale of the axis and of the rivals."""

    def describe_data(self, data: D) -> str:
        average = f" averaging {estimate_of(self.model, data)}"
        return self.units(data.size) + choose(data.size, average)

    def read_batch(self, text: str) -> tuple[float, ...]:
        """SUM:SIZE, and after another colon the batch's sd."""
        parts = text.split(":", 2)
        total, size, sd = each(low=-1e21, high=1e21), each(low=1, whole=True), each(high=1e15)
        return *pair_of(total, size, missing="1")(":".join(parts[:2])), *map(sd, parts[2:])

    def window(self, values: Values) -> Window:
        """Round numbers about 2.5 σ either side of the data or, without data, of the prior."""
        centre = values[AVERAGE] if values[SIZE] else float(values[PRIOR_MEAN])
        step = round_step(max(self.noise(values) / 2, abs(centre) * 1e-11))
        return (math.floor(centre / step) - 5) * step, (math.ceil(centre / step) + 5) * step

    def outcome_window(self, window: Window, size: float) -> Window:
        return window

    def default_rivals(self, values: Values, typical: float) -> DefaultRivals:
        mean, sigma = values[PRIOR_MEAN], self.noise(values)
        return DefaultRivals(
            priors=",".join(f"{mean:.12g}:{strength}" for strength in (0, 1, 25)),
            rival_mean=f"{round(typical + 2.5 * sigma, int(places_showing(sigma, 3))):.15g}",
            rival_strength="8",
            gap=write_roughly(sigma / 10, 1),
        )


class KnownSigmaExample(ReadingsExample[Normal, Readings]):
    model: NormalMean
    likelihood = "density of this average"
    why_area_is_one = "the Normal curve treats μ and the average alike"
    formulas = _FORMULAS

    def __init__(self, sigma: float) -> None:
        self.model = NormalMean(sigma)
        self.assumptions = f"σ = {rounded(sigma, 10)}"

    def given(self, values: Values) -> Example[Any, Any]:
        return KnownSigmaExample(values[SIGMA])

    def noise(self, values: Values) -> float:
        return values[SIGMA]

    def prior(self, values: Values) -> Normal:
        return Normal(values[PRIOR_MEAN], values[PRIOR_SD])

    def data(self, values: Values) -> Readings:
        return Readings(values[AVERAGE], values[SIZE])

    def batch(self, numbers: tuple[float, ...]) -> Readings:
        """A known σ leaves the batch's own sd nothing to add."""
        return super().batch(numbers[:2])

    def derivation(self, prior: Normal, data: Readings) -> list[tuple[str, str]]:
        posterior, likelihood = self.model.update(prior, data), self.model.likelihood(data)
        precisions, total = written_sum(1 / np.square(prior.tau), 1 / np.square(likelihood.tau))
        return [
            ("Likelihood", f"constant × {inked(Ink.LIKELIHOOD, _bell(likelihood))}"),
            ("Prior's kernel", inked(Ink.PRIOR, _bell(prior))),
            ("Precisions add", f"{precisions} = {total}"),
            ("Product, square completed", _bell(posterior)),
        ]

    def code(self, prior: Normal, data: Readings) -> Code:
        values = (
            prior.mu,
            self.model.strength(prior),
            np.nan_to_num(data.estimate),
            data.size,
            self.model.sigma,
        )
        mean, strength, average, n, sigma = map(number, values)
        return code(
            f"""
            prior_mean, strength = {mean}, {strength}  # the prior; strength is sigma^2 / sd^2
            average, n, sigma = {average}, {n}, {sigma}  # the data
            mean = (strength * prior_mean + n * average) / (strength + n)
            posterior = stats.norm(mean, sigma / (strength + n) ** 0.5)
            """,
            f"""
            prior_mean <- {mean}; strength <- {strength}  # the prior; strength is sigma^2 / sd^2
            average <- {average}; n <- {n}; sigma <- {sigma}  # the data
            m <- (strength * prior_mean + n * average) / (strength + n)
            s <- sigma / sqrt(strength + n)
            q <- function(p) qnorm(p, m, s)
            above <- function(x) pnorm(x, m, s, lower.tail = FALSE)
            """,
        )

    def exercise(self, values: Values, rng: np.random.Generator) -> Changes:
        readings = rng.normal(100 + rng.choice([-15, 15]), 10, rng.choice([2, 4, 6])).round()
        belief = {"prior_mean": "100", "prior_sd": str(rng.choice([2.5, 5, 10])), "sigma": "10"}
        return {**belief, "data": ",".join(f"{reading:.0f}" for reading in readings)}


KNOWN_SIGMA_EXAMPLE = KnownSigmaExample(10.0)
"""With the σ that pages open with. `given` has it with a link's own."""
