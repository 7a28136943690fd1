"""The posteriors of the sampling page: their controls, and the problem that a link sets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.normal import Normal
from core.bayes.sampling import (
    Coin,
    Exact,
    Logistic,
    Method,
    Problem,
    Run,
    StudentErrors,
    Target,
    exact_answer,
    run_method,
)
from core.charts.inks import Stage
from core.scenarios.fields import Choice, ListOf, Number, Observations, each
from core.scenarios.form import Rule, Scenario
from core.scenarios.values import Values
from core.screens.page import Action, Panel, fields_of
from core.text import counted
from core.views.common import intakes
from core.views.common.proportion import (
    COIN_FLIPS,
    FLIPS,
    HEADS,
    HEADS_RULE,
    beta_prior,
    shape_field,
)
from core.views.common.reweighing import describe_flips, flips_of
from core.views.common.settings import generator
from core.views.common.stated import stated
from core.views.common.summaries import named
from core.views.sampling.fields import BUDGET, DIMENSIONS, POINTS

_MAX_ABS_VALUE = 1e6
_WIDEST_PRIOR = 100
"""In scales of the errors. Under a wider prior the exact answer could overlook a narrow hump."""
_DOSES, _ANIMALS = (-0.86, -0.30, -0.05, 0.73), 5

_DATA = Observations(
    "data",
    "Readings",
    "104,118,97,121",
    "Readings of one thing. Their errors follow a t distribution with 4 degrees of freedom.",
    each(low=-_MAX_ABS_VALUE, high=_MAX_ABS_VALUE),
    intakes.MEASUREMENTS,
    most=20,
)
_HELP = "The scale of the errors; the Normal model takes it as their sd."
_SIGMA = Number("sigma", "Scale of the errors", "10", _HELP, low=0.001, high=_MAX_ABS_VALUE)
_HELP = "The Normal prior's mean."
_MEAN = Number("prior_mean", "mean", "100", _HELP, low=-_MAX_ABS_VALUE, high=_MAX_ABS_VALUE)
_SD = Number("prior_sd", "sd", "5", "The Normal prior's sd.", low=0.001, high=_MAX_ABS_VALUE)
_TYPINGS = [
    Action("As read", {"data": "104,118,97,121"}, "The readings of the Measurement page."),
    Action("Mistype 121 as 221", {"data": "104,118,97,221"}, "One wild reading."),
]

_ALPHA, _BETA = (
    replace(shape_field(name, label, 5, help), low=1, high=_MAX_ABS_VALUE, or_zero=False)
    for name, label, help in (
        ("alpha", "α", "α: earlier heads."),
        ("beta", "β", "β: earlier tails."),
    )
)

_DEATHS = ListOf(
    "deaths",
    f"Deaths among {_ANIMALS}, at rising doses",
    "0,1,3,5",
    f"At the log doses {', '.join(map(str, _DOSES))}.",
    each(high=_ANIMALS, whole=True),
    least=len(_DOSES),
    most=len(_DOSES),
)
_INTERCEPT_SD, _SLOPE_SD = (
    Number(f"{name}_sd", f"Prior sd of the {name}", sd, help, low=0.1, high=30)
    for name, sd, help in (
        ("intercept", "2", "The log-odds of death at log dose 0 has a Normal prior around 0."),
        ("slope", "10", "Their rise per unit of log dose has a Normal prior around 0."),
    )
)
_HELP = "Which of the two unknowns the answer is for."
_PARAMETER = Choice("parameter", "Show the", "slope", _HELP, {n: n for n in Logistic.names})


def _readings(values: Values) -> Target:
    return StudentErrors(
        prior_means=(values[_MEAN],),
        prior_sds=(values[_SD],),
        readings=values[_DATA],
        scale=values[_SIGMA],
    )


def _coin(values: Values) -> Target:
    return Coin(values[_ALPHA], values[_BETA], int(values[HEADS]), int(values[FLIPS]))


def _bioassay(values: Values) -> Target:
    return Logistic(
        prior_means=(0.0, 0.0),
        prior_sds=(values[_INTERCEPT_SD], values[_SLOPE_SD]),
        doses=_DOSES,
        deaths=tuple(map(int, values[_DEATHS])),
        animals=(_ANIMALS,) * len(_DOSES),
    )


def _listed(numbers: Sequence[float]) -> str:
    return ", ".join(map(stated, numbers))


def _readings_given(values: Values) -> str:
    mean, sd, scale = (stated(values[field]) for field in (_MEAN, _SD, _SIGMA))
    readings = _listed(values[_DATA])
    return f"Readings {readings} with t errors of scale {scale}; prior mean {mean} and sd {sd}"


def _coin_given(values: Values) -> str:
    return f"{describe_flips(flips_of(values))}, from the prior {named(beta_prior(values))}"


def _bioassay_given(values: Values) -> str:
    sds = _listed([values[_INTERCEPT_SD], values[_SLOPE_SD]])
    return f"Deaths {_listed(values[_DEATHS])} among {_ANIMALS} at each dose; prior sds {sds}"


class _Example(NamedTuple):
    label: str
    story: str
    given: Callable[[Values], str]
    """Its data and prior, for a caption."""
    build: Callable[[Values], Target]
    panel: Panel


_EXAMPLES = {
    "t": _Example(
        "t errors",
        "t errors forgive a wild reading. Normal errors would not.",
        _readings_given,
        _readings,
        Panel("Readings with t errors", [_DATA, _SIGMA, ("Prior", _MEAN, _SD)], presets=_TYPINGS),
    ),
    "bioassay": _Example(
        "bioassay",
        "Logistic regression of death on dose. Its intercept and slope make 2 dimensions.",
        _bioassay_given,
        _bioassay,
        Panel("Bioassay of Racine et al. (1986)", [_DEATHS, _INTERCEPT_SD, _SLOPE_SD, _PARAMETER]),
    ),
    "coin": _Example(
        "coin",
        "The coin's posterior has a formula, so it serves as a check.",
        _coin_given,
        _coin,
        Panel("Coin with a Beta prior", [COIN_FLIPS, ("Beta(", _ALPHA, ",", _BETA, ")")]),
    ),
}


def _too_wide(values: Values) -> str | None:
    if values[_SD] <= _WIDEST_PRIOR * values[_SIGMA]:
        return None
    return f"prior_sd must be at most {_WIDEST_PRIOR} times sigma, the scale of the errors."


_HELP = "The posterior to approximate. Only the coin's has a formula."
TARGET = Choice("target", "Model", "t", _HELP, {name: m.label for name, m in _EXAMPLES.items()})
TARGET_PANELS = [replace(model.panel, stage=Stage.DATA) for model in _EXAMPLES.values()]
TARGET_RULES = HEADS_RULE, Rule(("prior_sd", "sigma"), _too_wide, last_resort="0.001")


class Task:
    """The problem that a scenario sets, and the one parameter that the page shows."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._example = scenario, _EXAMPLES[scenario[TARGET]]
        self.target, self.story = self._example.build(scenario.values), self._example.story
        dimensions, budget = int(scenario[DIMENSIONS]), int(scenario[BUDGET])
        self.problem = Problem.in_dimensions(self.target, dimensions, budget)
        self.exact: Exact = exact_answer(self.target)
        names = self.target.names
        self.shown = names.index(scenario[_PARAMETER]) if len(names) > 1 else 0
        self.name = names[self.shown]
        self.places = np.maximum(2 - np.floor(np.log10(self.exact.sd)), 0).astype(int)
        """For each parameter: enough for three digits of its sd."""

    def run(self, method: Method) -> Run[Any]:
        scenario = self._scenario
        return run_method(method, self.problem, generator(scenario), int(scenario[POINTS]))

    @property
    def normal_model(self) -> Normal | None:
        """The posterior if the errors were Normal, for a target that has errors."""
        return self.target.normal_posterior if isinstance(self.target, StudentErrors) else None

    @property
    def unused_controls(self) -> Sequence[str]:
        """Those of the other models."""
        rows = (row for m in _EXAMPLES.values() if m is not self._example for row in m.panel.rows)
        return [field.name for field in fields_of(rows)]


def setting(scenario: Scenario) -> str:
    problem, given = Task(scenario).problem, _EXAMPLES[scenario[TARGET]].given(scenario.values)
    return f"{given}. {counted(problem.dimensions, 'dimension')}, budget {problem.budget:,}."
