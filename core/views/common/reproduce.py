"""A few lines of Python and of base R that give the numbers on the screen.

Only numbers go into the code, never a user's text.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.base import Distribution, Real
from core.scenarios.form import Scenario
from core.screens.page import Code, View
from core.views.common.settings import INTERVAL, LEVEL, THRESHOLD, interval_of
from core.views.common.summaries import lacks_mean


@dataclass(frozen=True, kw_only=True)
class SharedView(View):
    """A view whose numbers are not the page's own, and that says what Share gives for it."""

    numbers: Callable[[Scenario], Mapping[str, Any]]
    """For the key `shown` of the JSON, and so for the CSV."""
    code: Callable[[Scenario], Code] | None = None


def number(value: Real) -> str:
    """As a float in both languages, since scipy overflows on large integer shapes."""
    return repr(float(value))


def code(python: str, r: str) -> Code:
    return Code(dedent(python).strip() + "\n", dedent(r).strip() + "\n")


class Formulas(NamedTuple):
    """A model's lines of code, each of which defines the names listed."""

    likelihood: Code
    """`estimate`, the function `log_likelihood`, and the `area` under the likelihood."""
    classical: Code
    """The standard error `se`, and the `p_value` at `threshold`."""
    evidence: Code
    """`log_evidence`, for a proper prior."""
    predictive: Code
    """`predicted`: the mean and sd of what `future` more observations yield."""
    margin: Code = code(
        "margin = stats.norm.ppf((1 + level) / 2) * se", "margin <- qnorm((1 + level) / 2) * se"
    )
    """The confidence interval's half width, `margin`. It is Wald's unless given."""


def joined(*parts: Code) -> Code:
    return Code(*("".join(lines) for lines in zip(*parts, strict=True)))


def given(**values: Real) -> Code:
    """A line that gives each name its value."""
    numbers = {name: number(value) for name, value in values.items()}
    return code(
        f"{', '.join(numbers)} = {', '.join(numbers.values())}",
        "; ".join(f"{name} <- {value}" for name, value in numbers.items()),
    )


def printing(name: str, python: str, r: str = "") -> Code:
    """A line of output. R takes Python's expression unless it has one of its own."""
    return code(f'print("{name}", {python})', f'cat("{name}", {r or python}, "\\n")')


def section(title: str, *parts: Code) -> Code:
    """One of several cases, headed in the output."""
    return joined(Code(f'\nprint("{title}:")\n', f'\ncat("{title}:\\n")\n'), *parts)


def script(scenario: Scenario, *parts: Code) -> Code:
    """The parts as a whole program, with the imports and settings that they use."""
    body = joined(*parts)
    used = {key.name: scenario[key] for key in (LEVEL, THRESHOLD) if key.name in body.python}
    imports = "import numpy as np\n" * ("np." in body.python)
    imports += f"from scipy import {'optimize, ' * ('optimize.' in body.python)}stats\n\n"
    return joined(Code(imports, "options(digits = 15)\n"), *[given(**used)] * bool(used), body)


MEAN = printing("mean", "posterior.mean()", "m")
_MEDIAN = printing("median", "posterior.median()", "q(0.5)")
TAIL = printing("P(above threshold)", "posterior.sf(threshold)", "above(threshold)")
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


def interval_code(posterior: Distribution, scenario: Scenario) -> Code:
    """Like `MEAN` and `TAIL`, it needs `posterior` in Python; in R, `m`, `q` and `above`."""
    if scenario[INTERVAL] == "central" or not posterior.modes():
        return _CENTRAL
    pieces = sum(not np.isnan(low) for low, _ in interval_of(posterior, scenario))
    return _BOTH_ENDS if pieces > 1 else _SHORTEST


def headline_code(start: Code, posterior: Distribution, scenario: Scenario) -> Code:
    """After the lines that define a posterior: its mean, interval and tail."""
    centre = _MEDIAN if lacks_mean(posterior).any() else MEAN
    return joined(start, centre, interval_code(posterior, scenario), TAIL)
