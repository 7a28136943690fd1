"""The words for the binomial model, which the coin and the die share."""

from collections.abc import Callable

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.charts.inks import Ink
from core.scenarios.fields import Number, each, pair_of
from core.scenarios.numbers import read_number, write_number
from core.scenarios.stops import round_step
from core.scenarios.values import Key, Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.text import counted, rounded
from core.views.common.proportion import beta_prior
from core.views.common.reproduce import Formulas, code, number
from core.views.common.settings import FUTURE, PRIOR_MEAN
from core.views.conjugate.by_hand import power
from core.views.conjugate.example import DefaultRivals, Example, Window


def _kernel(first: Real, second: Real) -> str:
    return f"{power('θ', first)} {power('(1−θ)', second)}"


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


class BinomialExample(Example[Beta, Trials]):
    model = BINOMIAL
    symbol = "θ"
    estimate = "observed share"
    formulas = _FORMULAS
    shapes = ("alpha", "beta")
    has_units = False

    def __init__(
        self,
        *,
        unknown: str,
        success: tuple[str, str],
        unit: str,
        buttons: tuple[str, str],
        mean: float,
        rivals: Callable[[float], tuple[str, str, str]],
        shade: str = "interval",
    ) -> None:
        """The plurals of `success` and `unit` are the data's names in links.

        `rivals` gives, for a prior mean, the first three of `DefaultRivals`; `mean` is the page's.
        """
        self.unknown, self.unit, self.shade = unknown, unit, shade
        self.outcome = self.batch_sum = success[1]
        self.statistics = Key(success[1]), Key(f"{unit}s")
        self.likelihood = f"chance of this many {success[1]}, in any order"
        self.buttons = dict(zip(buttons, "10", strict=True))
        self._success, self._mean, self._rivals = success, mean, rivals

    def prior(self, values: Values) -> Beta:
        return beta_prior(values)

    def describe_data(self, data: Trials) -> str:
        return f"{counted(data.sum, *self._success)} in {self.units(data.size)}"

    def derivation(self, prior: Beta, data: Trials) -> list[tuple[str, str]]:
        a, b, k, rest = prior.alpha - 1, prior.beta - 1, data.sum, data.failures
        ways = f"C({rounded(data.size)}, {rounded(k)})"
        return [
            ("Likelihood", f"{ways} {inked(Ink.LIKELIHOOD, _kernel(k, rest))}"),
            ("Prior's kernel", inked(Ink.PRIOR, _kernel(a, b))),
            ("Product", f"{_kernel(k + a, rest + b)}, as exponents add"),
        ]

    def code(self, prior: Beta, data: Trials) -> Code:
        return beta_code(prior, data)

    def read_batch(self, text: str) -> tuple[float, float]:
        successes, size = pair_of(each(whole=True), each(low=1, whole=True), missing="1")(text)
        if successes > size:
            raise ValueError("has more successes than trials")
        return successes, size

    def window(self, values: Values) -> Window:
        """All chances, unless successes are so rare that everything would crowd against 0."""
        successes, size = (values[key] for key in self.statistics)
        likely = (successes + 4 * successes**0.5 + 4) / (size or 1)
        return 0.0, round_step(2 * likely) if likely < 0.05 else 1.0

    def outcome_window(self, window: Window, size: float) -> Window:
        return 0.0, 2 * window[1] * size + 1

    def default_rivals(self, values: Values, typical: float) -> DefaultRivals:
        # The rival stands as far along the chart's window as it would along all chances.
        top, believed = self.window(values)[1], float(values[PRIOR_MEAN])
        _, along, strength = self._rivals(believed / top if believed < top else self._mean)
        return DefaultRivals(
            priors=self._rivals(typical if np.isnan(believed) else believed)[0],
            rival_mean=f"{top * read_number(along):.2g}",
            rival_strength=strength,
            gap=write_number(min(0.01, round_step(typical / 20))),
        )

    def exercise(self, values: Values, rng: np.random.Generator) -> Changes:
        size, mean = rng.choice([5, 10, 20, 40]), rng.choice([0.2, 0.3, 0.4, 0.5, 0.6, 0.8])
        count = rng.binomial(size, (mean + rng.uniform(0.2, 0.8)) % 1)
        belief = {"prior_mean": str(mean), "prior_strength": str(rng.choice([5, 10, 20, 40]))}
        successes, total = self.statistics
        return {**belief, successes.name: str(count), total.name: str(size)}


def future_trials(unit: str) -> Number:
    help = f"How many more {unit}s to predict."
    return Number(FUTURE.name, f"Next {unit}s", "10", help, low=1, whole=True)
