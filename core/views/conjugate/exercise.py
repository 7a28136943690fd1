"""“Guess first” for a conjugate model: where will the posterior mean be?"""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from core.charts.inks import Ink
from core.scenarios.fields import Number
from core.screens.blocks import inked, working
from core.screens.page import View
from core.views.common.guess import GUESS, Exercise, guess_view
from core.views.common.summaries import centre_name, named
from core.views.conjugate.analysis import Analysis, AnyExample, analysing
from core.views.conjugate.by_hand import weighted_average
from core.views.conjugate.update import draw_update


def _question(analysis: Analysis) -> str:
    example, prior = analysis.example, analysis.prior
    start = f"Your prior is {named(prior)}, worth {example.worth(prior)}."
    asked = f"Where is the posterior {centre_name(analysis.posterior)}?"
    return f"{start} You see {example.describe_data(analysis.data)}. {asked}"


def _worked(analysis: Analysis) -> Markup:
    result, centre = named(analysis.posterior), centre_name(analysis.posterior)
    answer = f"{inked(Ink.POSTERIOR, result)} has {centre} {weighted_average(analysis)}"
    return working([("The answer", answer)])


def exercise_view(example: AnyExample, mean: Number[Any]) -> View:
    """A guess has the limits and the stops of `mean`."""
    help = "Where you expect the posterior mean."
    exercise = Exercise(
        question=analysing(example, _question),
        guess=replace(mean, name=GUESS.name, label="Your guess", default=None, help=help),
        picture=analysing(example, draw_update),
        worked=analysing(example, _worked),
        another=lambda values, rng: example.given(values).exercise(values, rng),
        on_axis=True,
    )
    return guess_view(exercise)
