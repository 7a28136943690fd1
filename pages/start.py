"""The whole idea in one live picture, and a way into each example."""

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.charts.densities import densities
from core.charts.inks import Ink
from core.scenarios.fields import Number
from core.scenarios.form import Scenario
from core.scenarios.stops import by_ratio, evenly
from core.screens.blocks import inked
from core.screens.page import Action, Page, Panel, View
from core.screens.screen import Screen
from core.views.common.settings import PRIOR_SLIDERS
from core.views.conjugate.update import three_curves

DATA = Trials(7, 10)
EXAMPLES = {
    "coin": "Is this coin fair?",
    "die": "Is this die loaded?",
    "medical": "I tested positive. Am I ill?",
    "counts": "How many calls an hour?",
    "measurement": "What is the true value?",
    "ab": "Is the new page better?",
}
HELP = "The chance of heads that you expected before any flip."
MEAN = Number(
    "prior_mean",
    "What you expected",
    "0.3",
    HELP,
    low=0.01,
    high=0.99,
    stops=evenly(0.01, 0.99, 0.01),
)
HELP = "How many earlier flips that expectation is worth."
STRENGTH = Number(
    "prior_strength", "How firmly", "10", HELP, low=1, high=1000, stops=by_ratio(1, 200)
)


def prior(scenario: Scenario) -> Beta:
    return Beta.from_belief(mean=scenario["prior_mean"], strength=scenario["prior_strength"])


def draw(scenario: Scenario) -> Screen:
    curves, headroom = three_curves(BINOMIAL, prior(scenario), DATA, shaded=[(0.0, 1.0)])
    about = "The posterior lies between the prior and the likelihood of 7 heads in 10 flips."
    title = "chance of heads, after 7 heads in 10 flips"
    figures = densities(about, curves, window=(0.0, 1.0), title=title, headroom=headroom)
    posterior, likelihood, start = (
        inked(name, name) for name in (Ink.POSTERIOR, Ink.LIKELIHOOD, Ink.PRIOR)
    )
    rule = f"{posterior} ∝ {likelihood} × {start}: what the data say, times what you believed"
    caption = "The posterior is in proportion to the likelihood times the prior."
    return Screen(figures=figures, lead=rule, caption=caption)


PAGE = Page(
    "",
    "Learning from data",
    "Drag a slider, and watch a belief meet the evidence. Then pick a question.",
    panels=[Panel("Prior", [MEAN, STRENGTH])],
    views=[
        View(
            "idea",
            "The idea",
            draw,
            live=PRIOR_SLIDERS,
            actions=lambda _: [Action(ask, {}, page=name) for name, ask in EXAMPLES.items()],
        )
    ],
    report=lambda scenario: {"posterior": BINOMIAL.update(prior(scenario), DATA).parameters},
)
