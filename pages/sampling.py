"""Beyond conjugacy: four ways to approximate a posterior that has no formula."""

from functools import partial

from core.screens.page import Page, Panel, View
from core.views.common.captions import captioned
from core.views.common.settings import SEED, run_again
from core.views.sampling.dimensions import draw_dimensions
from core.views.sampling.fields import BUDGET, DIMENSIONS, POINTS
from core.views.sampling.methods import WAYS, draw_method, report
from core.views.sampling.targets import TARGET, TARGET_PANELS, TARGET_RULES, setting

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
