"""The posterior stays hidden until the student has committed to an estimate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..charts.inks import Stage
from ..charts.marks import label, rules
from ..scenarios.fields import Choice, Number
from ..scenarios.form import Scenario
from ..scenarios.stops import evenly
from ..screens.page import Action, Changes, View
from ..screens.screen import Screen, Stat, caution
from ..text import each_frame
from .settings import generator, next_seed

PRIVATE = ("guess", "committed")
"""What a shared link leaves out, so that the class gets the exercise and not one's own answer."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    question: Callable[[Scenario], str]
    guess: Number
    picture: Callable[[Scenario], Screen]
    """The screen whose first headline number is the answer."""
    worked: Callable[[Scenario], str]
    another: Callable[[np.random.Generator], Changes]
    on_axis: bool = False
    """Whether a guess is a place on the picture's horizontal axis."""
    stage: Stage = Stage.DATA
    """How much of the picture can be shown without giving the answer away."""


def guessed_chance(help: str) -> Number:
    return Number(
        "guess", "Your guess", None, help, high=1, percent=True, stops=evenly(1, 99, 1, "%")
    )


def draw_guess(exercise: Exercise, scenario: Scenario) -> Screen:
    guess, screen = scenario["guess"], exercise.picture(scenario)
    guess = np.nan if guess is None else guess
    committed = scenario["committed"] == "1" and scenario.at_rest["guess"] is not None
    screen = screen if committed else screen.revealed(exercise.stage)
    figures = list(screen.figures)
    for index, figure in enumerate(figures * exercise.on_axis):
        at, top = (
            np.where((figure.x.low <= guess) & (guess <= figure.x.high), guess, np.nan),
            figure.y.high,
        )
        marks = [rules("text", at, 0.0, at, 0.88 * top, width=3, name="your guess")]
        marks.append(label("text", at, 0.88 * top, "your guess"))
        figures[index] = replace(figure, marks=[*figure.marks, *marks])
    early, reminder = scenario["committed"] == "early", "First move the slider to your guess."
    yours = Stat("Your guess", each_frame("{:.12g}".format, guess), "What you expect.", "text")
    return Screen(
        [yours, screen.stats[0]],
        figures if committed else figures[:1],
        [exercise.worked(scenario)] if committed else [caution(reminder, early & np.isnan(guess))],
        lead=exercise.question(scenario),
        hides=[name for name in scenario.values if committed or name != "guess"],
    )


def _actions(exercise: Exercise, scenario: Scenario) -> list[Action]:
    def another() -> Changes:
        fresh = exercise.another(generator(scenario, 99))
        return {**fresh, **next_seed(scenario), **dict.fromkeys(PRIVATE)}

    guessed = scenario["guess"] is not None
    committed = guessed and scenario["committed"] == "1"
    commit = {"committed": "1" if guessed else "early"}
    lock = Action(
        "Lock in my guess", commit, "Set a guess first; then see the answer.", primary=True
    )
    help = "A fresh problem. Everyone on the same link gets the same one."
    return [*[lock] * (not committed), Action("Another one", another, help, primary=committed)]


def guess_view(exercise: Exercise) -> View:
    return View(
        "guess",
        "Guess first",
        partial(draw_guess, exercise),
        live=["guess"],
        rows=[exercise.guess],
        actions=partial(_actions, exercise),
        unseen=[
            Choice("committed", "Committed", "0", "", {"0": "no", "1": "yes", "early": "tried"})
        ],
        starts_group=True,
    )
