"""Waiting times: the Gamma prior and exponential data."""

import math

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.exponential import EXPONENTIAL
from core.scenarios.fields import Number, Observations, each
from core.scenarios.form import Parameterisation, Rule
from core.scenarios.values import Changed, Values
from core.screens.page import Panel, data_panel
from core.views.common.parameters import textbook_parameters
from core.views.common.proportion import presets, shape_field, shapes_within_limits, unless_none
from core.views.common.settings import strength_field, threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.models.exponential import EXPONENTIAL_EXAMPLE, WAITS

HELP = "Your best guess of the rate. A wait of 10 on average is a rate of 1/10."
STOPS = mean_stops(EXPONENTIAL_EXAMPLE.window, least=0)
MEAN = Number("prior_mean", "Mean", "0.1", HELP, low=1e-12, high=1e12, stops=STOPS)
SHAPE = shape_field("shape", "shape", 4, "The shape is the strength: earlier waits.")
HELP = "The rate is strength ÷ mean: how long those waits lasted."
RATE = Number("rate", "rate", "40", HELP, low=1e-15, high=1e21, or_zero=True)
PRESETS = {"Vague": ("0.1", "1"), "Timetable": ("0.1", "30"), "Gloomy": ("0.04", "10")}

HELP = "Each from one event to the next, all in one unit."
TIMES = Observations(
    "data", "Waits", "12,15,8,13.5,25", HELP, each(high=1e12), WAITS, least=0, most=10_000
)
COUNT = Number("n", "Events", "5", "How many waits there were.", whole=True)
HELP = "All the waits together."
TOTAL = Number("total", "in time", unless_none("n", "73.5"), HELP, high=1e18)


def totals(values: Values) -> Changed:
    return {TOTAL: math.fsum(values[TIMES]), COUNT: float(len(values[TIMES]))}


def impossible(values: Values) -> str | None:
    if values[COUNT]:
        return "The waits must add up to 1e-9 or more." if values[TOTAL] < 1e-9 else None
    advice = "For a time with no event, use the page Counts."
    return f"total must be 0 where n is 0. {advice}" if values[TOTAL] else None


PAGE = conjugate_page(
    "waiting",
    "Waiting times",
    "The timetable promises a bus every ten minutes: a rate of 0.1. How often do they come?",
    EXPONENTIAL_EXAMPLE,
    prior=Panel(
        "Prior",
        [MEAN, strength_field("4", "waits"), ("Gamma(", SHAPE, ",", RATE, ")")],
        presets=presets(PRESETS),
    ),
    data=data_panel(TIMES, (COUNT, TOTAL), reads=WAITS),
    threshold=threshold_field("0.1", low=1e-18, high=1e18),
    future=Number("future", "Next waits", "1", "How many to predict together.", low=1, whole=True),
    parameterisations=(
        textbook_parameters(EXPONENTIAL, Gamma),
        Parameterisation(("data",), ("total", "n"), totals),
    ),
    rules=(shapes_within_limits("shape"), Rule(("total", "n", "data"), impossible, "0")),
)
