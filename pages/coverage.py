"""Confidence or credibility: how often each interval holds the true θ."""

from core.scenarios.fields import Number
from core.scenarios.stops import by_ratio, evenly
from core.screens.page import Page, Panel, View
from core.views.common.captions import captioned
from core.views.common.proportion import BETA_PARAMETERISATION, BETA_RULE, beta_panel, presets
from core.views.common.settings import LEVEL, PRIOR_SLIDERS, SEED, run_again
from core.views.coverage.views import (
    CONFIDENCE,
    draw_curve,
    draw_drawn,
    draw_fixed,
    report,
    setting,
)
from pages.coin import PRESETS

MOST_FLIPS = 100
"""The exact curve takes an interval for every number of heads, under every prior of a drag."""

HELP = "The coin's real chance of heads, which each interval tries to catch."
STOPS = ("0.01", "0.02", *evenly(0.05, 0.95, 0.05), "0.98", "0.99")
THETA = Number("theta", "True θ", "0.7", HELP, high=1, strictly=True, stops=STOPS)
HELP = "How many times the coin is flipped in one experiment."
STOPS = by_ratio(1, MOST_FLIPS, whole=True)
FLIPS = Number("flips", "Flips", "10", HELP, low=1, high=MOST_FLIPS, whole=True, stops=STOPS)
LIVE = [*PRIOR_SLIDERS, "theta"]

PAGE = Page(
    "coverage",
    "Coverage",
    "Does a 95% interval catch the truth 95% of the time? Try it and see.",
    panels=[
        Panel("Experiment", [THETA, FLIPS, CONFIDENCE]),
        beta_panel("0.5", "10", "flips", presets(PRESETS)),
        Panel("More", [LEVEL, SEED], folded=True),
    ],
    views=captioned(
        setting,
        View("fixed", "One θ", draw_fixed, live=LIVE, actions=run_again),
        View("curve", "Every θ", draw_curve, live=LIVE, hides=["seed"]),
        View(
            "drawn", "θ from the prior", draw_drawn, live=LIVE, actions=run_again, hides=["theta"]
        ),
    ),
    report=report,
    parameterisations=(BETA_PARAMETERISATION,),
    rules=(BETA_RULE,),
)
