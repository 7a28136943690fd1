"""A measurement: the Normal prior, and readings with a known σ."""

import math

from core.bayes.models.normal_mean import NormalMean
from core.scenarios.fields import Number, Observations, each
from core.scenarios.form import Parameterisation, Rule
from core.scenarios.values import Changed, Values
from core.screens.page import Action, Panel, data_panel
from core.views.common import intakes
from core.views.common.settings import strength_field, threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.models.normal_mean import KNOWN_SIGMA_EXAMPLE, MAX_ABS_VALUE

HELP = "Your best guess of the true value, before the data."
STOPS = mean_stops(KNOWN_SIGMA_EXAMPLE.window, least=-math.inf)
MEAN = Number(
    "prior_mean", "Mean", "100", HELP, low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE, stops=STOPS
)
HELP = "How far off the prior mean may well be. The strength is σ² / sd²."
SD = Number("prior_sd", "sd", "5", HELP, low=1e-12, high=MAX_ABS_VALUE)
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
HELP = "The sd of a single reading, taken as known."
SIGMA = Number("sigma", "σ", "10", HELP, low=1e-12, high=MAX_ABS_VALUE)


def strength(values: Values) -> Changed:
    return {"prior_strength": (values["sigma"] / values["prior_sd"]) ** 2}


def spread(values: Values) -> Changed:
    prior = NormalMean(values["sigma"]).prior(mean=0.0, strength=values["prior_strength"])
    return {"prior_sd": prior.tau}


def average(values: Values) -> Changed:
    n = float(len(values["data"]))
    return {"mean": math.fsum(values["data"]) / n if n else math.nan, "n": n}


def mean_is_missing(values: Values) -> str | None:
    if values["n"] and math.isnan(values["mean"]):
        return f"Give the mean of the readings too: n = {values['n']:,.0f} alone is no data."
    return None


PAGE = conjugate_page(
    "measurement",
    "Measurement",
    "A noisy instrument gives a few readings. What is the true value?",
    KNOWN_SIGMA_EXAMPLE,
    prior=Panel(
        "Prior",
        [MEAN, strength_field("4", "readings", 1e18), ("Normal, with", SD)],
        presets=PRESETS,
    ),
    data=data_panel(READINGS, (AVERAGE, SIZE, SIGMA), reads=intakes.MEASUREMENTS),
    threshold=threshold_field("100", low=-MAX_ABS_VALUE, high=MAX_ABS_VALUE),
    future=Number(
        "future", "Next readings", "1", "Predict the average of this many.", low=1, whole=True
    ),
    parameterisations=(
        Parameterisation(("prior_sd",), ("prior_strength",), strength, spread),
        Parameterisation(("data",), ("mean", "n"), average),
    ),
    rules=(Rule(("n",), mean_is_missing, last_resort="0"),),
)
