"""Confidence or credibility: how often each interval holds the true θ."""

from core.screens.page import Page, Panel, View
from core.views.common.captions import captioned
from core.views.common.proportion import BETA_PARAMETERISATION, BETA_RULE, beta_panel, presets
from core.views.common.settings import LEVEL, PRIOR_SLIDERS, SEED, run_again
from core.views.coverage.fields import CONFIDENCE, FLIPS, THETA
from core.views.coverage.views import (
    draw_curve,
    draw_drawn,
    draw_fixed,
    report,
    setting,
)
from pages.coin import PRESETS

LIVE = [*PRIOR_SLIDERS, THETA.name]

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
