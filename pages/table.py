"""A discrete unknown: the Bayes table."""

from core.scenarios.form import Parameterisation, Rule
from core.scenarios.stops import evenly
from core.scenarios.values import Values
from core.screens.page import Action, Page, Panel, View, data_panel
from core.views.common import intakes
from core.views.common.captions import captioned
from core.views.common.proportion import COIN_FLIPS, HEADS_RULE, no_flips
from core.views.common.reweighing import flips_setting, weights_rule
from core.views.table.fields import FIRST, ROWS, THETAS, WEIGHTS
from core.views.table.views import draw_curve, draw_table, first_share, table_report


def alone(values: Values) -> str | None:
    lacking = len(values[THETAS]) == 1 and values[FIRST] != 1
    return "first must be 1 where thetas lists a single hypothesis." if lacking else None


def preset(label: str, thetas: str, weights: str | None, help: str) -> Action:
    return Action(label, {"thetas": thetas, "weights": weights, "first": None}, help)


PRESETS = [
    preset("Two coins", "0.5,0.8", None, "A fair coin and a biased one, equally likely."),
    preset("Rare bias", "0.5,0.8", "0.9,0.1", "Nine fair coins for each biased one."),
    preset("Eleven", ",".join(evenly(0, 1, 0.1)), None, "Every tenth from 0 to 1, equally likely."),
]

PAGE = Page(
    "table",
    "Bayes table",
    "A bag holds a fair coin and a biased one. You draw one and flip it. Which is it?",
    panels=[
        Panel("Prior", [FIRST, WEIGHTS]),
        Panel("Hypotheses", [THETAS], presets=PRESETS),
        data_panel(COIN_FLIPS, reads=intakes.FLIPS),
    ],
    views=captioned(
        flips_setting,
        View("table", "Table", draw_table, live=["first"]),
        View(
            "curve",
            "More rows",
            draw_curve,
            live=["rows"],
            rows=[ROWS],
            hides=["first", "weights", "thetas"],
        ),
    ),
    report=table_report,
    parameterisations=(Parameterisation(("weights",), ("first",), first_share),),
    rules=(weights_rule("thetas"), Rule(("first",), alone), HEADS_RULE),
    no_data=no_flips,
)
