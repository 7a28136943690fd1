"""The Gamma-Poisson pair."""

from collections.abc import Mapping

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.distributions.gamma import Gamma
from core.bayes.models.poisson import POISSON, Events
from core.bayes.numerics.rounding import places_showing
from core.charts.inks import Ink
from core.scenarios.fields import each, pair_of
from core.scenarios.stops import round_step
from core.scenarios.values import Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.text import counted, raised, trimmed
from core.views.common.reproduce import Formulas, code, number
from core.views.conjugate.by_hand import power
from core.views.conjugate.pair import Pair


def _kernel(exponent: Real, rate: Real) -> str:
    return f"{power('λ', exponent)} e" + raised(f"−{trimmed(rate, places_showing(rate, 7))}λ")


def _derivation(_: object, prior: Gamma, data: Events) -> list[tuple[str, str]]:
    return [
        ("Likelihood", f"constant × {inked(Ink.LIKELIHOOD, _kernel(data.sum, data.size))}"),
        ("Prior's kernel", inked(Ink.PRIOR, _kernel(prior.shape - 1, prior.rate))),
        (
            "Product",
            f"{_kernel(prior.shape - 1 + data.sum, prior.rate + data.size)}, as exponents add",
        ),
    ]


def _code(_: object, prior: Gamma, data: Events) -> Code:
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


def _window(values: Values) -> tuple[float, float]:
    """Round numbers well beyond the data or, without data, the prior; from 0 unless far off."""
    count, size = (
        (values["total"] + 1, values["n"]) if values["n"] else (values["shape"], values["rate"])
    )
    mean, reach = count / size, 5 * max(count**0.5 / size, (count / size) ** 0.5)
    if mean > 2 * reach:
        step = round_step(reach / 5)
        return (mean - reach) // step * step, (mean + reach) // step * step + step
    return 0.0, round_step(max(1.6 * count, count + 3 * count**0.5) / size)


def _exercise(rng: np.random.Generator) -> Changes:
    mean = rng.integers(2, 9)
    counts = rng.poisson(mean * rng.choice([0.5, 1.8]), rng.choice([3, 5, 8]))
    belief = {"prior_mean": str(mean), "prior_strength": str(rng.choice([1, 2, 5, 10]))}
    return {**belief, "data": ",".join(map(str, counts))}


def _step(mean: float) -> float:
    """A clear difference from a rate: two sds of one count, but at most the rate itself."""
    return float(min(mean, 2 * mean**0.5))


def _above(mean: float, steps: int) -> str:
    return f"{round(mean + steps * _step(mean), int(places_showing(_step(mean), 3))):.12g}"


def _usual(values: Values, typical: float) -> Mapping[str, str]:
    mean = typical if np.isnan(values["prior_mean"]) else values["prior_mean"]
    return {
        "priors": f"{mean:.12g}:4,{_above(mean, 1)}:1,{_above(mean, 1)}:10",
        "rival_mean": _above(typical, 3),
        "rival_strength": "5",
        "gap": f"{_step(typical) / 20:.1g}",
    }


POISSON_EXAMPLE = Pair(
    model=lambda _: POISSON,
    symbol="λ",
    unknown="rate per period",
    unit="period",
    estimate="sample mean",
    prior=lambda values: Gamma(values["shape"], values["rate"]),
    data=lambda values: Events(values["total"], values["n"]),
    statistics=("total", "n"),
    told=lambda _, data: (
        f"{counted(data.sum, 'event')} in {counted(data.size, 'period', exact=True)}"
    ),
    likelihood="chance of this total, however it is spread over the periods",
    unit_area="the exposure is exactly one period",
    outcome="events",
    window=_window,
    derivation=_derivation,
    code=_code,
    formulas=_FORMULAS,
    batch=pair_of(each(whole=True), each(low=1e-9), missing="1"),
    exercise=_exercise,
    usual=_usual,
    shapes=("shape",),
    marks_means=True,
)
