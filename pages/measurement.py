"""A measurement: Normal readings of one true value, whose σ is known or unknown."""

import math
from collections.abc import Callable
from dataclasses import replace

from core.bayes.distributions.base import Real
from core.bayes.models.normal import NormalUnknownSigma
from core.bayes.models.normal_mean import NormalMean
from core.limits import MIN_SHAPE
from core.scenarios.fields import Link, Number, Observations, each
from core.scenarios.form import Parameterisation, Rule, Scenario
from core.scenarios.values import Changed, Values
from core.screens.page import Action, Panel, data_panel
from core.views.common import intakes
from core.views.common.settings import PRIOR_STRENGTH, strength_field, threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.measurement.noise import NOISE
from core.views.measurement.switch import (
    SIGMA_STATED,
    MeasurementExample,
    NumberOrUnknown,
    says_unknown,
    switch,
    with_own_data,
)
from core.views.models.normal import USUAL_SIGMA, sigma_behind_prior_sd, sigma_is_unknown
from core.views.models.normal_mean import MAX_ABS_VALUE

MEASUREMENT = MeasurementExample(USUAL_SIGMA)


def if_sigma_is_unknown(default: str) -> Callable[[Link], str | None]:
    """So that the address leaves the setting out where it plays no part."""
    return lambda link: default if says_unknown(link.get("sigma", "")) else None


HELP = "Your best guess of the true value, before the data."
STOPS = mean_stops(lambda values: MEASUREMENT.given(values).window(values), least=-math.inf)
MEAN: Number[Real] = Number(
    "prior_mean", "Mean", "100", HELP, low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE, stops=STOPS
)
STRENGTH = strength_field("4", "readings", 1e18)
HELP = "How far off the prior mean may well be. The strength is σ² / sd²."
PRIOR_SD: Number[Real] = Number("prior_sd", "sd", "5", HELP, low=1e-12, high=MAX_ABS_VALUE)
HELP = "Your guess of the sd of a single reading."
PRIOR_SIGMA = Number(
    "prior_sigma", "σ is about", if_sigma_is_unknown("10"), HELP, low=1e-12, high=MAX_ABS_VALUE
)
HELP = "How many earlier readings that guess is worth, as degrees of freedom. At 0 it is ignored."
PRIOR_SIGMA_STRENGTH = Number(
    "prior_sigma_strength", "worth", if_sigma_is_unknown("0"), HELP, low=MIN_SHAPE, or_zero=True
)
PRESETS = [
    Action("Flat", {"prior_strength": "0"}, "Improper: every value alike."),
    Action("One reading", {"prior_strength": "1"}, "Worth one extra reading."),
    Action("Usual", {"prior_mean": "100", "prior_sd": "5"}, "N(100, 5²)."),
]

READINGS = Observations(
    "data",
    "Readings",
    "104,118,97,121",
    "Repeated readings of the same thing.",
    each(low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE),
    intakes.MEASUREMENTS,
    least=0,
    most=10_000,
)
HELP = "The readings' average."
AVERAGE = Number("mean", "Mean", "110", HELP, low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE, or_blank=True)
SIZE = Number("n", "of", "4", "How many readings there are.", whole=True)
HELP = "The readings' own standard deviation, with the divisor n − 1."
SAMPLE_SD = Number("sd", "sd", "", HELP, high=2 * MAX_ABS_VALUE, or_blank=True)
HELP = "The sd of a single reading, taken as known."
SIGMA = Number("sigma", "σ", "10", HELP, low=1e-12, high=MAX_ABS_VALUE)
SIGMA_OR_UNKNOWN = NumberOrUnknown(**vars(SIGMA))


def strength(values: Values) -> Changed:
    return {STRENGTH: (sigma_behind_prior_sd(values) / values[PRIOR_SD]) ** 2}


def prior_sd(values: Values) -> Changed:
    model = NormalMean(sigma_behind_prior_sd(values))
    return {PRIOR_SD: model.prior(mean=0.0, strength=values[PRIOR_STRENGTH]).tau}


def statistics(values: Values) -> Changed:
    readings = values[READINGS]
    n, sd = float(len(readings)), float(NormalUnknownSigma().summarise(readings).sd)
    return {AVERAGE: math.fsum(readings) / n if n else math.nan, SIZE: n, SAMPLE_SD: sd}


def sd_if_hidden(values: Values) -> tuple[str, ...]:
    return () if sigma_is_unknown(values) else (SAMPLE_SD.name,)


def mean_is_missing(values: Values) -> str | None:
    if values[SIZE] and math.isnan(values[AVERAGE]):
        return f"Give the mean of the readings too: n = {values[SIZE]:,.0f} alone is no data."
    return None


def shown_prior(panel: Panel, scenario: Scenario) -> Panel:
    mean, strength, if_known, if_unknown = panel.rows
    last = if_unknown if sigma_is_unknown(scenario.values) else if_known
    return replace(panel, rows=[mean, strength, last])


def shown_data(panel: Panel, scenario: Scenario) -> Panel:
    spread = SAMPLE_SD if sigma_is_unknown(scenario.values) else SIGMA_OR_UNKNOWN
    return replace(panel, rows=[READINGS, (AVERAGE, SIZE, spread)], presets=[switch(scenario)])


PRIOR = Panel(
    "Prior",
    [MEAN, STRENGTH, ("Normal, with", PRIOR_SD), (PRIOR_SIGMA, PRIOR_SIGMA_STRENGTH)],
    presets=PRESETS,
    shown=shown_prior,
)
DATA = data_panel(
    READINGS, (AVERAGE, SIZE, SAMPLE_SD, SIGMA_OR_UNKNOWN), reads=intakes.MEASUREMENTS
)
PAGE = conjugate_page(
    "measurement",
    "Measurement",
    "A noisy instrument gives a few readings. What is the true value?",
    MEASUREMENT,
    prior=PRIOR,
    data=replace(DATA, shown=shown_data),
    threshold=threshold_field("100", low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE),
    future=Number(
        "future", "Next readings", "1", "Predict the average of this many.", low=1, whole=True
    ),
    parameterisations=(
        # In this order, since the strength may rest on the readings' sd.
        Parameterisation(("data",), ("mean", "n", "sd"), statistics, unseen=sd_if_hidden),
        Parameterisation(("prior_sd",), ("prior_strength",), strength, prior_sd),
    ),
    rules=(Rule(("n",), mean_is_missing, last_resort="0"),),
    more_views=[NOISE],
)
PAGE = replace(PAGE, unseen=[*PAGE.unseen, SIGMA_STATED], with_own_data=with_own_data)
