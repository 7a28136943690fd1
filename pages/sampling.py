"""Beyond conjugacy: four ways to approximate a posterior that has no formula."""

from functools import partial

from core.bayes.sampling import BUDGET_LIMITS, DEFAULT_BUDGET, MAX_DIMENSIONS
from core.scenarios.fields import Number
from core.scenarios.stops import by_ratio, evenly
from core.screens.page import Page, Panel, View
from core.views.common.captions import captioned
from core.views.common.settings import SEED, run_again
from core.views.sampling.dimensions import draw_dimensions
from core.views.sampling.methods import WAYS, draw_method, report
from core.views.sampling.targets import TARGET, TARGET_PANELS, TARGET_RULES, setting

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
HELP = "The grid takes this many along each axis, or as many as the budget allows."
STOPS = by_ratio(2, 200, whole=True)
POINTS = Number("points", "Grid points", "30", HELP, low=2, high=200, whole=True, stops=STOPS)

PAGE = Page(
    "sampling",
    "Sampling",
    "No formula for the posterior? Approximate it. Then raise the dimensions.",
    panels=[
        Panel("Problem", [DIMENSIONS, TARGET]),
        *TARGET_PANELS,
        Panel("More", [BUDGET, SEED], folded=True),
    ],
    views=captioned(
        setting,
        View("grid", "Grid", partial(draw_method, "grid"), rows=[POINTS], hides=["seed"]),
        *(
            View(method, way.label, partial(draw_method, method), actions=run_again)
            for method, way in WAYS.items()
            if method != "grid"
        ),
        View("compare", "All four", draw_dimensions, actions=run_again, starts_group=True),
    ),
    report=report,
    rules=TARGET_RULES,
)
