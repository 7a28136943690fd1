"""The settings of the page `table`."""

from core.bayes.distributions.base import Real
from core.scenarios.fields import ListOf, Number, each
from core.scenarios.stops import Stops, by_ratio, evenly
from core.scenarios.values import Values
from core.views.common.reweighing import weights_field

MAX_ROWS = 101


def _first_stops(values: Values) -> Stops:
    """Fewer for a long table, since each stop has every row's numbers."""
    rows = len(values[THETAS])
    step = 0.01 if rows <= 6 else 0.05 if rows <= 30 else 0.2
    return evenly(step, 1 - step, step)


_HELP = "The prior probability of the first hypothesis. The others share the rest equally."
FIRST = Number[Real]("first", "P(first row)", None, _HELP, high=1, stops=_first_stops)
_HELP = "One number for each hypothesis, such as 9, 1. They are scaled to add up to 1."
WEIGHTS = weights_field("Or a weight for each row", _HELP, MAX_ROWS)
_HELP = "The values that the chance of heads might have: one row of the table for each."
THETAS = ListOf("thetas", "Chances of heads, θ", "0.5,0.8", _HELP, each(high=1), most=MAX_ROWS)
_HELP = "How many equally likely hypotheses are spread from 0 to 1."
_STOPS = by_ratio(2, 200, whole=True)
ROWS = Number[Real](
    "rows", "Rows in the table", "5", _HELP, low=1, high=200, whole=True, stops=_STOPS
)
