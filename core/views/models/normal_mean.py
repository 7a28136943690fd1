"""The Normal-Normal pair, with σ known."""

import math
from collections.abc import Mapping

import numpy as np

from core.bayes.distributions.normal import Normal
from core.bayes.models.normal_mean import NormalMean, Readings
from core.bayes.numerics.rounding import places_showing, to_places
from core.charts.inks import Ink
from core.scenarios.fields import each, pair_of
from core.scenarios.stops import round_step
from core.scenarios.values import Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.text import (
    choose,
    counted,
    fixed,
    fraction,
    in_full,
    places_of,
    rounded,
)
from core.views.common.reproduce import Formulas, code, number
from core.views.common.summaries import estimate_of
from core.views.conjugate.pair import Pair

MAX_ABS_VALUE = 1e12
"""The limit on readings and means."""


def _bell(of: Normal) -> str:
    centre = fixed(np.abs(of.mean), places_of(of))
    square = f"(μ {choose(of.mean < 0, '+', '−')} {centre})²"
    return choose(of.proper, f"exp(−{fraction(square, f'2 × {rounded(of.sd**2)}')})", "1")


def _derivation(model: NormalMean, prior: Normal, data: Readings) -> list[tuple[str, str]]:
    posterior, likelihood = model.update(prior, data), model.likelihood(data)
    sds = np.broadcast_arrays(prior.tau, likelihood.tau)
    # The terms are rounded before they are added, so that the printed sum is theirs.
    before, added = (to_places(p, places_showing(p, 4)) for p in 1 / np.square(sds))
    total = to_places(before + added, places_showing(before + added, 4))
    sum_of_precisions = (
        f"{inked(Ink.PRIOR, in_full(before))} + {inked(Ink.LIKELIHOOD, in_full(added))}"
        f" = {in_full(total)}"
    )
    return [
        ("Likelihood", f"constant × {inked(Ink.LIKELIHOOD, _bell(likelihood))}"),
        ("Prior's kernel", inked(Ink.PRIOR, _bell(prior))),
        ("Precisions add", sum_of_precisions),
        ("Product, square completed", _bell(posterior)),
    ]


def _code(model: NormalMean, prior: Normal, data: Readings) -> Code:
    values = prior.mu, model.strength(prior), np.nan_to_num(data.estimate), data.size, model.sigma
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


def _window(values: Values) -> tuple[float, float]:
    """Round numbers about 2.5 σ either side of the data or, without data, of the prior."""
    centre = values["mean"] if values["n"] else values["prior_mean"]
    step = round_step(max(values["sigma"] / 2, abs(centre) * 1e-11))
    return (math.floor(centre / step) - 5) * step, (math.ceil(centre / step) + 5) * step


def _exercise(rng: np.random.Generator) -> Changes:
    readings = rng.normal(100 + rng.choice([-15, 15]), 10, rng.choice([2, 4, 6])).round()
    belief = {"prior_mean": "100", "prior_sd": str(rng.choice([2.5, 5, 10])), "sigma": "10"}
    return {**belief, "data": ",".join(f"{reading:.0f}" for reading in readings)}


def _usual(values: Values, typical: float) -> Mapping[str, str]:
    mean, sigma = values["prior_mean"], values["sigma"]
    return {
        "priors": ",".join(f"{mean:.12g}:{strength}" for strength in (0, 1, 25)),
        "rival_mean": f"{round(typical + 2.5 * sigma, int(places_showing(sigma, 3))):.15g}",
        "rival_strength": "8",
        "gap": f"{sigma / 10:.1g}",
    }


KNOWN_SIGMA_EXAMPLE = Pair(
    symbol="μ",
    unknown="true value",
    unit="reading",
    estimate="sample mean",
    prior=lambda values: Normal(values["prior_mean"], values["prior_sd"]),
    data=lambda values: Readings(values["mean"], values["n"]),
    model=lambda values: NormalMean(values["sigma"]),
    statistics=("mean", "n"),
    told=lambda model, data: (
        counted(data.size, "reading") + choose(data.size, f" averaging {estimate_of(model, data)}")
    ),
    likelihood="density of this average",
    unit_area="the Normal curve treats μ and the average alike",
    outcome="average",
    window=_window,
    derivation=_derivation,
    code=_code,
    formulas=_FORMULAS,
    batch=pair_of(each(low=-1e21, high=1e21), each(low=1, whole=True), missing="1"),
    exercise=_exercise,
    usual=_usual,
    marks_means=True,
)
