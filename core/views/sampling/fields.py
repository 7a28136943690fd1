"""The settings of the page `sampling` that apply to every target."""

from core.bayes.sampling import BUDGET_LIMITS, DEFAULT_BUDGET, MAX_DIMENSIONS
from core.scenarios.fields import Number
from core.scenarios.stops import by_ratio, evenly

DIMENSIONS = Number(
    "dimensions",
    "Dimensions",
    "1",
    "How many unknowns there are: copies of the model are solved as one. A bioassay has two.",
    low=1,
    high=MAX_DIMENSIONS,
    whole=True,
    stops=evenly(1, MAX_DIMENSIONS, 1),
)
BUDGET = Number(
    "budget",
    "Budget, in evaluations",
    str(DEFAULT_BUDGET),
    "How often a method may work out the likelihood.",
    low=BUDGET_LIMITS[0],
    high=BUDGET_LIMITS[1],
    whole=True,
    stops=by_ratio(*BUDGET_LIMITS),
)
_HELP = "The grid takes this many along each axis, or as many as the budget allows."
_STOPS = by_ratio(2, 200, whole=True)
POINTS = Number("points", "Grid points", "30", _HELP, low=2, high=200, whole=True, stops=_STOPS)
