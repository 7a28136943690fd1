"""Counts of events: the Gamma prior and Poisson data."""

import math

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.poisson import POISSON
from core.limits import MAX_COUNT
from core.scenarios.fields import Number, Observations, each
from core.scenarios.form import Parameterisation, Rule
from core.scenarios.values import Changed, Values
from core.screens.page import Panel, data_panel
from core.views.common import intakes
from core.views.common.parameters import textbook_parameters
from core.views.common.proportion import presets, shape_field, shapes_within_limits, unless_none
from core.views.common.settings import strength_field, threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.models.poisson import POISSON_EXAMPLE

HELP = "Your best guess of the rate, before the data."
STOPS = mean_stops(POISSON_EXAMPLE.window, least=0)
MEAN = Number("prior_mean", "Mean", "2", HELP, low=1e-12, high=1e12, stops=STOPS)
SHAPE = shape_field("shape", "shape", 2, "The shape is mean × strength: earlier events.")
RATE = Number("rate", "rate", "1", "The rate is the strength.", low=1e-9, high=1e12, or_zero=True)
PRESETS = {
    "Vague 2": ("2", "1"),
    "Firm 2": ("2", "4"),
    "Vague 4": ("4", "1"),
    "Firm 4": ("4", "10"),
}

HELP = "One count for each period."
COUNTS = Observations(
    "data",
    "Counts",
    "3,5,4,6,3,4,5,7,4,3",
    HELP,
    each(whole=True),
    intakes.COUNTS,
    least=0,
    most=10_000,
)
TOTAL = Number("total", "Events", unless_none("n", "44"), "All events together.", whole=True)
HELP = "The exposure, which may be fractional."
EXPOSURE = Number("n", "in periods", "10", HELP, low=1e-9, or_zero=True)


def totals(values: Values) -> Changed:
    return {TOTAL: math.fsum(values[COUNTS]), EXPOSURE: float(len(values[COUNTS]))}


def impossible(values: Values) -> str | None:
    if values[TOTAL] > MAX_COUNT:
        return f"The counts in data add up to more than {MAX_COUNT:,.0f}."
    return (
        "total must be 0 where n, the exposure, is 0."
        if values[TOTAL] and not values[EXPOSURE]
        else None
    )


PAGE = conjugate_page(
    "counts",
    "Counts",
    "Calls to a help desk, hour by hour. How many come in on average?",
    POISSON_EXAMPLE,
    prior=Panel(
        "Prior",
        [MEAN, strength_field("1", "periods", 1e12), ("Gamma(", SHAPE, ",", RATE, ")")],
        presets=presets(PRESETS),
    ),
    data=data_panel(COUNTS, (TOTAL, EXPOSURE), reads=intakes.COUNTS),
    threshold=threshold_field("4", high=1e18),
    future=Number("future", "Next periods", "1", "How much more exposure to predict.", low=1e-9),
    parameterisations=(
        textbook_parameters(POISSON, Gamma),
        Parameterisation(("data",), ("total", "n"), totals),
    ),
    rules=(shapes_within_limits("shape"), Rule(("total", "data"), impossible, last_resort="0")),
)
