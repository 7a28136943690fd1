"""The A/B test's headline numbers in Python and base R."""

from ..scenarios.form import Scenario
from ..screens.page import Code
from .arms import difference
from .reproduce import code, number

_BY_INTEGRATION = code(
    """
    from scipy import integrate, stats

    def beats(c, d, a, b):  # P(Beta(c, d) > Beta(a, b))
        above = lambda u: stats.beta.sf(stats.beta.ppf(u, a, b), c, d)
        return integrate.quad(above, 0, 1, epsabs=1e-10, epsrel=1e-10, limit=200)[0]
    """,
    """
    beats <- function(c, d, a, b) {  # P(Beta(c, d) > Beta(a, b))
      above <- function(u) pbeta(qbeta(u, a, b), c, d, lower.tail = FALSE)
      integrate(above, 0, 1, rel.tol = 1e-10, stop.on.error = FALSE)$value
    }
    """,
)
_BY_DRAWS = code(
    """
    from scipy import stats

    def beats(*shapes):  # tiny shapes defeat integration; draws give 3 digits
        c, d, a, b = stats.loggamma.rvs(shapes, size=(10**6, 4), random_state=1).T
        return (c - d > a - b).mean()
    """,
    """
    beats <- function(c, d, a, b) {  # tiny shapes defeat integration; draws give 3 digits
      set.seed(1); g <- function(s) log(rgamma(1e6, s + 1)) - rexp(1e6) / s
      mean(g(c) - g(d) > g(a) - g(b))
    }
    """,
)


def arms_code(scenario: Scenario) -> Code:
    shapes = difference(scenario.values).parameters.values()
    a, b, c, d = map(number, shapes)
    beats = _BY_DRAWS if min(map(float, shapes)) < 0.2 else _BY_INTEGRATION
    rest = code(
        f"""
        a, b = {a}, {b}  # the control's posterior
        c, d = {c}, {d}  # the treatment's
        control, treatment = a / (a + b), c / (c + d)
        loss = treatment * beats(c + 1, d, a, b) - control * beats(c, d, a + 1, b)
        print("P(treatment better)", beats(c, d, a, b))
        print("lift", treatment / control - 1)
        print("loss, choosing control", loss)
        print("loss, choosing treatment", loss - (treatment - control))
        """,
        f"""
        a <- {a}; b <- {b}  # the control's posterior
        c <- {c}; d <- {d}  # the treatment's
        control <- a / (a + b); treatment <- c / (c + d)
        loss <- treatment * beats(c + 1, d, a, b) - control * beats(c, d, a + 1, b)
        options(digits = 12)
        cat("P(treatment better)", beats(c, d, a, b), "\\n")
        cat("lift", treatment / control - 1, "\\n")
        cat("loss, choosing control", loss, "\\n")
        cat("loss, choosing treatment", loss - (treatment - control), "\\n")
        """,
    )
    return Code(f"{beats.python}\n{rest.python}", beats.r + rest.r)
