"""The Beta-binomial pair, which the coin and the die share."""

from collections.abc import Callable, Mapping

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.charts.inks import Ink
from core.scenarios.fields import Number, each, pair_of
from core.scenarios.numbers import read_number, write_number
from core.scenarios.stops import round_step
from core.scenarios.values import Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.text import counted, rounded
from core.views.common.proportion import beta_prior
from core.views.common.reproduce import Formulas, code, number
from core.views.conjugate.by_hand import power
from core.views.conjugate.pair import Pair


def _kernel(first: Real, second: Real) -> str:
    return f"{power('θ', first)} {power('(1−θ)', second)}"


def _derivation(_: object, prior: Beta, data: Trials) -> list[tuple[str, str]]:
    a, b, k, rest = prior.alpha - 1, prior.beta - 1, data.sum, data.failures
    ways = f"C({rounded(data.size)}, {rounded(k)})"
    return [
        ("Likelihood", f"{ways} {inked(Ink.LIKELIHOOD, _kernel(k, rest))}"),
        ("Prior's kernel", inked(Ink.PRIOR, _kernel(a, b))),
        ("Product", f"{_kernel(k + a, rest + b)}, as exponents add"),
    ]


def beta_code(prior: Beta, data: Trials) -> Code:
    a, b, k, n = map(number, (prior.alpha, prior.beta, data.sum, data.size))
    return code(
        f"""
        alpha, beta = {a}, {b}  # the prior
        k, n = {k}, {n}  # the data
        posterior = stats.beta(alpha + k, beta + (n - k))
        """,
        f"""
        alpha <- {a}; beta <- {b}  # the prior
        k <- {k}; n <- {n}  # the data
        s1 <- alpha + k; s2 <- beta + (n - k)
        m <- s1 / (s1 + s2)
        q <- function(p) qbeta(p, s1, s2)
        above <- function(x) pbeta(x, s1, s2, lower.tail = FALSE)
        """,
    )


_FORMULAS = Formulas(
    likelihood=code(
        """
        estimate, area = k / n, 1 / (n + 1)
        log_likelihood = lambda theta: stats.binom.logpmf(k, n, theta)
        """,
        """
        estimate <- k / n; area <- 1 / (n + 1)
        log_likelihood <- function(theta) dbinom(k, n, theta, log = TRUE)
        """,
    ),
    classical=code(
        """
        se = (estimate * (1 - estimate) / n) ** 0.5
        p_value = stats.binom.sf(k - 1, n, threshold)
        """,
        """
        se <- sqrt(estimate * (1 - estimate) / n)
        p_value <- pbinom(k - 1, n, threshold, lower.tail = FALSE)
        """,
    ),
    evidence=code(
        "log_evidence = stats.betabinom.logpmf(k, n, alpha, beta)",
        "log_evidence <- lchoose(n, k) + lbeta(s1, s2) - lbeta(alpha, beta)",
    ),
    predictive=code(
        """
        predictive = stats.betabinom(future, alpha + k, beta + (n - k))
        predicted = predictive.mean(), predictive.std()
        """,
        """
        variance <- future * m * (1 - m) * (s1 + s2 + future) / (s1 + s2 + 1)
        predicted <- c(future * m, sqrt(variance))
        """,
    ),
)


def _batch(text: str) -> tuple[float, float]:
    successes, size = pair_of(each(whole=True), each(low=1, whole=True), missing="1")(text)
    if successes > size:
        raise ValueError("has more successes than trials")
    return successes, size


def binomial(
    *,
    unknown: str,
    success: tuple[str, str],
    unit: str,
    outcomes: tuple[str, str],
    mean: float,
    rivals: Callable[[float], Mapping[str, str]],
    shade: str = "interval",
) -> Pair:
    """The plurals of `success` and `unit` are the data's names in links.

    `rivals` gives the other priors that suit a prior mean; `mean` is the page's own.
    """
    successes, total = success[1], f"{unit}s"

    def exercise(rng: np.random.Generator) -> Changes:
        size, mean = rng.choice([5, 10, 20, 40]), rng.choice([0.2, 0.3, 0.4, 0.5, 0.6, 0.8])
        count = rng.binomial(size, (mean + rng.uniform(0.2, 0.8)) % 1)
        belief = {"prior_mean": str(mean), "prior_strength": str(rng.choice([5, 10, 20, 40]))}
        return {**belief, successes: str(count), total: str(size)}

    def usual(values: Values, typical: float) -> Mapping[str, str]:
        # The rival stands as far along the chart's window as it would along all chances.
        top, believed = window(values)[1], values["prior_mean"]
        rival = rivals(believed / top if believed < top else mean)
        return {
            "priors": rivals(typical if np.isnan(believed) else believed)["priors"],
            "rival_mean": f"{top * read_number(rival['rival_mean']):.2g}",
            "rival_strength": rival["rival_strength"],
            "gap": write_number(min(0.01, round_step(typical / 20))),
        }

    def window(values: Values) -> tuple[float, float]:
        """All chances, unless successes are so rare that everything would crowd against 0."""
        likely = (values[successes] + 4 * values[successes] ** 0.5 + 4) / (values[total] or 1)
        return 0.0, round_step(2 * likely) if likely < 0.05 else 1.0

    return Pair(
        symbol="θ",
        unknown=unknown,
        unit=unit,
        estimate="observed share",
        model=lambda _: BINOMIAL,
        prior=beta_prior,
        data=lambda values: Trials(values[successes], values[total]),
        statistics=(successes, total),
        told=lambda _, data: f"{counted(data.sum, *success)} in {counted(data.size, unit)}",
        likelihood=f"chance of this many {successes}, in any order",
        outcome=successes,
        window=window,
        derivation=_derivation,
        code=lambda _, prior, data: beta_code(prior, data),
        formulas=_FORMULAS,
        batch=_batch,
        exercise=exercise,
        usual=usual,
        shapes=("alpha", "beta"),
        shade=shade,
        outcomes=dict(zip(outcomes, "10", strict=True)),
    )


def future_trials(unit: str) -> Number:
    help = f"How many more {unit}s to predict."
    return Number("future", f"Next {unit}s", "10", help, low=1, whole=True)
