"""Priors in several parts: a point mass and any number of Betas."""

from core.scenarios.form import Rule
from core.scenarios.values import Values
from core.screens.page import Action, Page, Panel, View, data_panel
from core.text import counted
from core.views.common import intakes
from core.views.common.captions import captioned
from core.views.common.proportion import COIN_FLIPS, HEADS_RULE, no_flips
from core.views.common.reweighing import weights_rule
from core.views.common.settings import INTERVAL, LEVEL, threshold_field
from core.views.mixture.fields import ALPHAS, BETAS, SPIKE, SPIKE_WEIGHT, WEIGHTS
from core.views.mixture.views import draw_mixture, draw_weights, mixture_report, setting

SLIDERS = ("spike_weight", "spike")


def unpaired(values: Values) -> str | None:
    alphas, betas = len(values[ALPHAS]), len(values[BETAS])
    listed = f"alphas lists {counted(alphas, 'value')} and betas lists {betas}"
    return f"{listed}: each Beta needs one of each." if alphas != betas else None


def preset(label: str, help: str, **changes: str) -> Action:
    opening = dict.fromkeys([*SLIDERS, "alphas", "betas", "weights", "interval"])
    return Action(label, opening | changes, help)


HUMPS = {"spike_weight": "0", "interval": "hdi"}
PRESETS = [
    preset("Spike and slab", "Half on the fair coin, half spread flat."),
    preset("Point mass", "Certain that the coin is fair.", spike_weight="1"),
    preset("Two humps", "Either near 0.4 or near 0.9.", alphas="15,45", betas="25,5", **HUMPS),
    preset("Three humps", "Fair, or biased.", alphas="10,50,40", betas="40,50,10", **HUMPS),
]

PAGE = Page(
    "mixture",
    "Mixtures",
    "Perhaps the coin is exactly fair, and perhaps not. One prior can say both.",
    panels=[
        Panel("Prior", [SPIKE_WEIGHT, SPIKE], presets=PRESETS),
        data_panel(COIN_FLIPS, reads=intakes.FLIPS),
        Panel("Betas for the rest", [ALPHAS, BETAS, WEIGHTS], folded=True),
        Panel("More", [threshold_field("0.5", high=1), LEVEL, INTERVAL], folded=True),
    ],
    views=captioned(
        setting,
        View("update", "Update", draw_mixture, live=SLIDERS),
        View(
            "weights",
            "Weights",
            draw_weights,
            live=SLIDERS,
            hides=["threshold", "level", "interval"],
        ),
    ),
    report=mixture_report,
    rules=(Rule(("alphas", "betas"), unpaired), weights_rule("alphas"), HEADS_RULE),
    no_data=no_flips,
)
