"""The Gamma-Poisson pair."""

import numpy as np

from ..bayes.distribution import Real
from ..bayes.gamma import Events, Gamma
from ..scenarios.fields import Values, each, pair_of
from ..scenarios.stops import round_step
from ..screens.page import Changes, Code
from ..screens.screen import inked
from ..text import counted, rounded
from .by_hand import power
from .pair import Pair
from .reproduce import code, number


def _kernel(exponent: Real, rate: Real) -> str:
    return f"{power('λ', exponent)} e<sup>−{rounded(rate)}λ</sup>"


def _derivation(prior: Gamma, data: Events) -> list[tuple[str, str]]:
    return [
        ("Likelihood", f"constant × {inked('likelihood', _kernel(data.sum, data.size))}"),
        ("Prior's kernel", inked("prior", _kernel(prior.shape - 1, prior.rate))),
        (
            "Product",
            f"{_kernel(prior.shape - 1 + data.sum, prior.rate + data.size)}, as exponents add",
        ),
    ]


def _code(prior: Gamma, data: Events) -> Code:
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


def _window(values: Values) -> tuple[float, float]:
    """From 0 to a round number well beyond the data or, without data, beyond the prior."""
    count, size = (
        (values["total"] + 1, values["n"]) if values["n"] else (values["shape"], values["rate"])
    )
    return 0.0, round_step(max(1.6 * count, count + 3 * count**0.5) / size)


def _exercise(rng: np.random.Generator) -> Changes:
    mean = rng.integers(2, 9)
    counts = rng.poisson(mean * rng.choice([0.5, 1.8]), rng.choice([3, 5, 8]))
    belief = {"prior_mean": str(mean), "prior_strength": str(rng.choice([1, 2, 5, 10]))}
    return {**belief, "data": ",".join(map(str, counts))}


POISSON = Pair(
    symbol="λ",
    unknown="rate per period",
    unit="period",
    estimate="sample mean",
    prior=lambda values: Gamma(values["shape"], values["rate"]),
    data=lambda values: Events(values["total"], values["n"]),
    told=lambda data: f"{counted(data.sum, 'event')} in {counted(data.size, 'period')}",
    outcome="events",
    window=_window,
    derivation=_derivation,
    code=_code,
    batch=pair_of(each(whole=True), each(low=1e-9), missing="1"),
    exercise=_exercise,
    usual={"priors": "2:4,4:1,4:10", "rival_mean": "8", "rival_strength": "5", "gap": "0.1"},
    marks_means=True,
)
