"""A discrete unknown: the Bayes table."""

from core.scenarios.fields import ListOf, Number, each
from core.scenarios.form import Parameterisation, Rule
from core.scenarios.stops import Stops, by_ratio, evenly
from core.scenarios.values import Values
from core.screens.page import Action, Page, Panel, View, data_panel
from core.views.common import intakes
from core.views.common.captions import captioned
from core.views.common.proportion import COIN_FLIPS, HEADS_RULE, no_flips
from core.views.common.reweighing import flips_setting, weights_field, weights_rule
from core.views.table.views import draw_curve, draw_table, first_share, table_report

MOST_ROWS = 101


def first_stops(values: Values) -> Stops:
    """Fewer for a long table, since each stop has every row's numbers."""
    rows = len(values["thetas"])
    step = 0.01 if rows <= 6 else 0.05 if rows <= 30 else 0.2
    return evenly(step, 1 - step, step)


def alone(values: Values) -> str | None:
    lacking = len(values["thetas"]) == 1 and values["first"] != 1
    return "first must be 1 where thetas lists a single hypothesis." if lacking else None


def preset(label: str, thetas: str, weights: str | None, help: str) -> Action:
    return Action(label, {"thetas": thetas, "weights": weights, "first": None}, help)


HELP = "The prior probability of the first hypothesis. The others share the rest equally."
FIRST = Number("first", "P(first row)", None, HELP, high=1, stops=first_stops)
HELP = "One number for each hypothesis, such as 9, 1. They are scaled to add up to 1."
WEIGHTS = weights_field("Or a weight for each row", HELP, MOST_ROWS)
HELP = "The values that the chance of heads might have: one row of the table for each."
THETAS = ListOf("thetas", "Chances of heads, θ", "0.5,0.8", HELP, each(high=1), most=MOST_ROWS)
PRESETS = [
    preset("Two coins", "0.5,0.8", None, "A fair coin and a biased one, equally likely."),
    preset("Rare bias", "0.5,0.8", "0.9,0.1", "Nine fair coins for each biased one."),
    preset("Eleven", ",".join(evenly(0, 1, 0.1)), None, "Every tenth from 0 to 1, equally likely."),
]
HELP = "How many equally likely hypotheses are spread from 0 to 1."
STOPS = by_ratio(2, 200, whole=True)
ROWS = Number("rows", "Rows in the table", "5", HELP, low=1, high=200, whole=True, stops=STOPS)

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
