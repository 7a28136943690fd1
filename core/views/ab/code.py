"""The numbers of the A/B test's open view, in Python and base R.

Every integrand is positive, so a tiny loss keeps its digits. The points are quantiles of both
arms, so neither arm can slip between them, however narrow it is.
"""

from core.scenarios.form import Scenario
from core.screens.page import VIEW, Code
from core.views.ab.views import posteriors
from core.views.common.reproduce import code, number
from core.views.common.settings import INTERVAL, LEVEL

_BETTER = code(
    """
    def points(gap):  # dense wherever either arm has mass
        x = np.concatenate([[0, 1], along_control, along_treatment - gap])
        return np.unique(x.clip(0, 1))

    def above(gap):  # P(treatment - control > gap)
        x = points(gap)
        return integrate.trapezoid(treatment.sf(x + gap), control.cdf(x))

    along_control, along_treatment = control.ppf(levels), treatment.ppf(levels)
    print("P(treatment better)", above(0))
    """,
    """
    trapezoid <- function(y, x) sum(diff(x) * (y[-1] + y[-length(y)]) / 2)
    along <- function(a, b) suppressWarnings(qbeta(levels, a, b))  # need not be exact
    along_control <- along(a, b); along_treatment <- along(c, d)
    points <- function(gap) {  # dense wherever either arm has mass
      sort(pmin(pmax(c(0, 1, along_control, along_treatment - gap), 0), 1))
    }
    above <- function(gap) {  # P(treatment - control > gap)
      x <- points(gap)
      trapezoid(pbeta(x + gap, c, d, lower.tail = FALSE), pbeta(x, a, b))
    }
    options(digits = 12)
    cat("P(treatment better)", above(0), "\\n")
    """,
)
_LOSSES = code(
    """
    print("lift", treatment.mean() / control.mean() - 1)
    # Arms far apart meet in their far tails: between the two means, and a little beyond.
    around = control.mean() + (treatment.mean() - control.mean()) * np.linspace(-1, 2, levels.size)
    x = np.union1d(points(0), around)
    print("loss, choosing control", integrate.trapezoid(control.cdf(x) * treatment.sf(x), x))
    print("loss, choosing treatment", integrate.trapezoid(treatment.cdf(x) * control.sf(x), x))
    """,
    """
    control <- a / (a + b); treatment <- c / (c + d)
    cat("lift", treatment / control - 1, "\\n")
    # Arms far apart meet in their far tails: between the two means, and a little beyond.
    x <- sort(c(points(0), control + (treatment - control) * seq(-1, 2, along.with = levels)))
    loss <- function(a, b, c, d) trapezoid(pbeta(x, a, b) * pbeta(x, c, d, lower.tail = FALSE), x)
    cat("loss, choosing control", loss(a, b, c, d), "\\n")
    cat("loss, choosing treatment", loss(c, d, a, b), "\\n")
    """,
)
_DIFFERENCE = code(
    """
    print("mean difference", treatment.mean() - control.mean())
    print("sd", np.hypot(treatment.std(), control.std()))
    quantile = lambda p: optimize.brentq(lambda gap: 1 - above(gap) - p, -1, 1, xtol=1e-14)
    """,
    """
    variance <- function(a, b) a * b / (a + b)^2 / (a + b + 1)
    cat("mean difference", c / (c + d) - a / (a + b), "\\n")
    cat("sd", sqrt(variance(a, b) + variance(c, d)), "\\n")
    q <- function(p) uniroot(function(gap) 1 - above(gap) - p, c(-1, 1), tol = 1e-14)$root
    """,
)
_INTERVALS = {
    "central": code(
        'print("interval", quantile((1 - level) / 2), quantile((1 + level) / 2))',
        'cat("interval", q((1 - level) / 2), q((1 + level) / 2), "\\n")',
    ),
    "hdi": code(
        """
        p = optimize.fminbound(lambda p: quantile(p + level) - quantile(p), 0, 1 - level, xtol=1e-6)
        print("shortest interval", quantile(p), quantile(p + level))
        """,
        """
        p <- optimize(function(p) q(p + level) - q(p), c(0, 1 - level), tol = 1e-6)$minimum
        cat("shortest interval", q(p), q(p + level), "\\n")
        """,
    ),
}


def arms_code(scenario: Scenario) -> Code:
    a, b, c, d = map(number, posteriors(scenario.values).difference.parameters.values())
    drawing, level = scenario[VIEW] == "draws", number(scenario[LEVEL])
    # The search for an interval integrates hundreds of times, so it makes do with fewer points.
    points = 2001 if drawing else 40001
    parts = [
        code(
            f"""
            import numpy as np
            from scipy import integrate, {"optimize, " * drawing}stats

            control, treatment = stats.beta({a}, {b}), stats.beta({c}, {d})  # the posteriors
            levels = stats.norm.cdf(np.linspace(-7, 7, {points}))
            """,
            f"""
            a <- {a}; b <- {b}  # the control's posterior
            c <- {c}; d <- {d}  # the treatment's
            levels <- pnorm(seq(-7, 7, length.out = {points}))
            """,
        ),
        Code("\n", ""),
        _BETTER,
    ]
    if drawing:
        parts += [_DIFFERENCE, code(f"level = {level}", f"level <- {level}")]
        parts.append(_INTERVALS[scenario[INTERVAL]])
    elif scenario[VIEW] == "update":
        parts.append(_LOSSES)
    return Code(*map("".join, zip(*parts, strict=True)))
