"""The numbers of the medical test's open view, in Python and base R."""

import numpy as np

from core.scenarios.form import Scenario
from core.screens.page import VIEW, Code
from core.views.common.reproduce import code, number
from core.views.medical.fields import RESULTS
from core.views.medical.views import screening

_UPDATE = code(
    """
    def posterior(results):  # each posterior is the next test's prior
        ill, healthy = prevalence, 1 - prevalence
        for positive in results:
            ill *= sensitivity if positive else 1 - sensitivity
            healthy *= 1 - specificity if positive else specificity
            ill, healthy = ill / (ill + healthy), healthy / (ill + healthy)
        return ill, healthy
    """,
    """
    posterior <- function(results) {  # each posterior is the next test's prior
      p <- c(prevalence, 1 - prevalence)  # ill, healthy
      if_positive <- c(sensitivity, 1 - specificity)
      if_negative <- c(1 - sensitivity, specificity)
      for (positive in results) p <- proportions(p * if (positive) if_positive else if_negative)
      p
    }
    options(digits = 12)
    """,
)
_ANSWER = code(
    'print("P(disease | results)", posterior(results)[0])',
    'cat("P(disease | results)", posterior(results)[1], "\\n")',
)
_HEALTHY = code(
    'print("P(healthy | results)", posterior(results)[1])',
    'cat("P(healthy | results)", posterior(results)[2], "\\n")',
)
_EACH_STEP = code(
    'print("P(disease), test by test", *(posterior(results[:n])[0] for n in range(len(results))))',
    """
    before <- function(n) posterior(head(results, n - 1))[1]
    cat("P(disease), test by test", vapply(seq_along(results), before, 0), "\\n")
    """,
)
_POSITIVE = code(
    'print("P(+)", prevalence * sensitivity + (1 - prevalence) * (1 - specificity))',
    'cat("P(+)", prevalence * sensitivity + (1 - prevalence) * (1 - specificity), "\\n")',
)
_PPV = code(
    'print("P(disease | +)", posterior([True])[0])',
    'cat("P(disease | +)", posterior(TRUE)[1], "\\n")',
)
_NPV = code(
    'print("P(healthy | -)", posterior([False])[1])',
    'cat("P(healthy | -)", posterior(FALSE)[2], "\\n")',
)


def _nobody_tests(result: str) -> Code:
    return code(f'print("Nobody tests {result}.")', f'cat("Nobody tests {result}.\\n")')


def screening_code(scenario: Scenario) -> Code:
    test = screening(scenario.values)
    prevalence, sensitivity, specificity = map(number, vars(test).values())
    results = ", ".join(str(result == "pos") for result in scenario[RESULTS])
    given = code(
        f"""
        prevalence, sensitivity, specificity = {prevalence}, {sensitivity}, {specificity}
        results = [{results}]  # True is positive
        """,
        f"""
        prevalence <- {prevalence}; sensitivity <- {sensitivity}; specificity <- {specificity}
        results <- c({results.upper()})  # TRUE is positive
        """,
    )
    printed = {
        "people": [_ANSWER, _POSITIVE, _nobody_tests("negative") if np.isnan(test.npv) else _NPV],
        "table": [_ANSWER, _HEALTHY],
        "repeat": [_EACH_STEP, _ANSWER],
        "prevalence": [_nobody_tests("positive") if np.isnan(test.ppv) else _PPV],
        "guess": [_ANSWER],
    }[scenario[VIEW]]
    python, r = map("".join, zip(*printed, strict=True))
    return Code(f"{given.python}\n{_UPDATE.python}\n{python}", given.r + _UPDATE.r + r)
