"""A few lines of Python and of base R that give a page's headline numbers.

Only numbers go into the code, never a user's text.
"""

from textwrap import dedent

import numpy as np

from ..bayes.distribution import Conjugate, Real
from ..scenarios.form import Scenario
from ..screens.page import Code
from .settings import interval_of


def number(value: Real) -> str:
    """As a float in both languages, since scipy overflows on large integer shapes."""
    return repr(float(value))


def code(python: str, r: str) -> Code:
    return Code(dedent(python).strip() + "\n", dedent(r).strip() + "\n")


_CENTRAL = code(
    'print("interval", *posterior.interval(level))',
    'cat("interval", q(c(1 - level, 1 + level) / 2), "\\n")',
)
_SHORTEST = code(
    """
    width = lambda p: posterior.ppf(p + level) - posterior.ppf(p)
    best = optimize.fminbound(width, 0, 1 - level, xtol=1e-12)
    p = min((best, 0, 1 - level), key=width)
    print("interval", posterior.ppf(p), posterior.ppf(p + level))
    """,
    """
    width <- function(a) q(a + level) - q(a)
    tries <- c(optimize(width, c(0, 1 - level), tol = 1e-12)$minimum, 0, 1 - level)
    a <- tries[which.min(width(tries))]
    cat("interval", q(a), q(a + level), "\\n")
    """,
)
_BOTH_ENDS = code(
    """
    gap = lambda p: posterior.ppf(p) - posterior.ppf(p + 1 - level)
    p = optimize.fminbound(gap, 0, level, xtol=1e-12)
    print("interval", 0, posterior.ppf(p), posterior.ppf(p + 1 - level), 1)
    """,
    """
    a <- optimize(function(a) q(a) - q(a + 1 - level), c(0, level), tol = 1e-12)$minimum
    cat("interval", 0, q(a), q(a + 1 - level), 1, "\\n")
    """,
)


def headline_code(start: Code, posterior: Conjugate, scenario: Scenario) -> Code:
    """`start` defines `posterior` in Python; in R, its mean `m`, quantiles `q` and tail `above`."""
    pieces = sum(not np.isnan(low) for low, _ in interval_of(posterior, scenario))
    flat = scenario["interval"] == "central" or not posterior.modes()
    interval = _CENTRAL if flat else _BOTH_ENDS if pieces > 1 else _SHORTEST
    level, threshold = number(scenario["level"]), number(scenario["threshold"])
    return Code(
        f"from scipy import {'' if flat else 'optimize, '}stats\n\n{start.python}"
        f"level, threshold = {level}, {threshold}\n"
        f'print("mean", posterior.mean())\n{interval.python}'
        'print("P(above threshold)", posterior.sf(threshold))\n',
        f"{start.r}level <- {level}; threshold <- {threshold}\noptions(digits = 12)\n"
        f'cat("mean", m, "\\n")\n{interval.r}'
        'cat("P(above threshold)", above(threshold), "\\n")\n',
    )
