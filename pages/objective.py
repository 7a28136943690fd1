"""Priors that try to say nothing: flat, improper and Jeffreys'."""

from dataclasses import replace

from core.scenarios.stops import Stops
from core.scenarios.values import Values
from core.screens.page import Action, Page, Panel, View, data_panel
from core.views.common import intakes
from core.views.common.proportion import FLIPS, HEADS, HEADS_RULE, no_flips
from core.views.common.settings import INTERVAL, LEVEL
from core.views.objective.priors import draw_coin, draw_normal, report_priors
from core.views.objective.rescaling import RULE, SCALE, draw_rules, draw_scale, report_scales
from pages.measurement import AVERAGE, MEAN, SIGMA, SIZE


def up_to_flips(values: Values) -> Stops:
    return tuple(f"{values[FLIPS] * step / 50:.0f}" for step in range(51))


SLIDING_HEADS = replace(HEADS, stops=up_to_flips)
PRESETS = [
    Action("7 of 10", {"heads": "7", "flips": "10"}, "Few data: the priors show."),
    Action("0 of 10", {"heads": "0", "flips": "10"}, "No heads: the improper prior fails."),
    Action("70 of 100", {"heads": "70", "flips": "100"}, "More data: the priors hardly matter."),
]
PRIOR_MEAN = replace(MEAN, label="Prior mean")
READINGS = replace(AVERAGE, or_blank=False), replace(SIZE, low=1), SIGMA
COIN, INTERVALS = ["heads", "flips"], ["level", "interval"]

PAGE = Page(
    "objective",
    "Priors that say nothing",
    "Can a prior leave it all to the data?",
    panels=[
        data_panel((SLIDING_HEADS, FLIPS), presets=PRESETS, reads=intakes.FLIPS),
        Panel("More", [LEVEL, INTERVAL], folded=True),
    ],
    views=[
        View("coin", "Three priors", draw_coin, live=["heads"]),
        View("scale", "Change of scale", draw_scale, rows=[RULE, SCALE], hides=COIN + INTERVALS),
        View("rules", "Flat or Jeffreys", draw_rules, live=["heads"], hides=INTERVALS),
        View(
            "normal",
            "Normal mean",
            draw_normal,
            live=["prior_mean"],
            rows=[PRIOR_MEAN],
            data_rows=[READINGS],
            hides=COIN,
        ),
    ],
    report=lambda scenario: {**report_priors(scenario), "scales": report_scales(scenario)},
    rules=(HEADS_RULE,),
    no_data=lambda values: {**no_flips(values), AVERAGE: values[PRIOR_MEAN], SIZE: 1.0},
)
