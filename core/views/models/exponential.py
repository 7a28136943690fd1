"""The words for the exponential model."""

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.exponential import EXPONENTIAL, Waits
from core.readers import Observed, Wanted
from core.scenarios.intake import Intake
from core.scenarios.numbers import write_number
from core.scenarios.values import Key, Values
from core.screens.page import Code
from core.text import counted, rounded
from core.views.common.reproduce import Formulas, code, given, joined
from core.views.conjugate.example import Example
from core.views.models.gamma_prior import gamma_prior, multiplied


def _found(observed: Observed) -> str:
    [waits] = observed.samples
    total = f"{waits.total:,.10g} {observed.unit}".strip()
    return f"{counted(waits.size, 'wait')}{observed.origin}, total {total}"


WAITS = Intake(
    Wanted("wait", "real", least=0),
    "12 15 8 13.5",
    lambda waits: {"total": write_number(waits.total), "n": str(waits.size)},
    _found,
)

_POSTERIOR = code(
    """
    events, time = shape + n, rate + total  # the prior's, and the data's
    posterior = stats.gamma(events, scale=1 / time)
    """,
    """
    events <- shape + n; time <- rate + total  # the prior's, and the data's
    m <- events / time
    q <- function(p) qgamma(p, events, rate = time)
    above <- function(x) pgamma(x, events, rate = time, lower.tail = FALSE)
    """,
)
_FORMULAS = Formulas(
    likelihood=code(
        """
        estimate, area = n / total, n / total**2
        log_likelihood = lambda lam: stats.gamma.logpdf(total, n, scale=1 / lam)
        """,
        """
        estimate <- n / total; area <- n / total^2
        log_likelihood <- function(lambda) dgamma(total, n, rate = lambda, log = TRUE)
        """,
    ),
    classical=code(
        "se, p_value = estimate / n**0.5, stats.gamma.cdf(threshold * total, n)",
        "se <- estimate / sqrt(n); p_value <- pgamma(threshold * total, n)",
    ),
    evidence=code(
        "log_evidence = stats.betaprime.logpdf(total, n, shape, scale=rate)",
        "log_evidence <- dbeta(total / time, n, shape, log = TRUE) + log(rate / time^2)",
    ),
    predictive=code(
        "predicted = stats.betaprime.stats(future, events, 0, time) ** np.array([1, 0.5])",
        """
        expected <- if (events > 1) future * time / (events - 1) else Inf
        spread <- if (events > 2) sqrt((future + events - 1) / (future * (events - 2))) else Inf
        predicted <- expected * c(1, spread)
        """,
    ),
)


class ExponentialExample(Example[Gamma, Waits]):
    model = EXPONENTIAL
    statistics = Key[float]("total"), Key[float]("n")
    symbol = "λ"
    unknown = "rate per unit of time"
    unit = "wait"
    outcome = "waiting time"
    likelihood = "density of this total time, however it is shared among the waits"
    weighed_by = "the time that it is worth"
    batch_sum = "time"
    formulas = _FORMULAS
    shapes = ("shape",)

    def prior(self, values: Values) -> Gamma:
        return gamma_prior(values)

    def describe_data(self, data: Waits) -> str:
        return f"{counted(data.size, 'wait')} lasting {rounded(data.sum, 10)} in all"

    def worth(self, prior: Gamma) -> str:
        return f"{super().worth(prior)} lasting {rounded(prior.rate)}"

    def outcome_title(self, size: float) -> str:
        return "the next wait" if size == 1 else f"the next {self.units(size)} together"

    def derivation(self, prior: Gamma, data: Waits) -> list[tuple[str, str]]:
        return multiplied(prior, data.size, data.sum)

    def code(self, prior: Gamma, data: Waits) -> Code:
        numbers = given(shape=prior.shape, rate=prior.rate, n=data.size, total=data.sum)
        return joined(numbers, _POSTERIOR)


EXPONENTIAL_EXAMPLE = ExponentialExample()
