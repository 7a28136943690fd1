"""The posterior stays hidden until the student has committed to an estimate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Real
from core.charts.inks import Ink, Stage
from core.charts.marks import label, rules
from core.scenarios.fields import Choice, Link, Number
from core.scenarios.form import Scenario
from core.scenarios.stops import evenly
from core.scenarios.values import Key, Values
from core.screens.blocks import caution
from core.screens.page import Action, Changes, View
from core.screens.screen import Screen, Stat
from core.text import choose, each_frame, rounded
from core.views.common.settings import generator

GUESS = Key[Real | None]("guess")
PRIVATE = (GUESS.name, "committed")
"""What a shared link leaves out, so that the class gets the exercise and not one's own answer."""

_PROBLEM = Number("problem", "Problem", "1", "", low=1, whole=True)
_COMMITTED = Choice(
    "committed", "Committed", "0", "", {"0": "no", "1": "yes", "early": "tried", "shown": "shown"}
)
_RANDOM_STREAM = 99


@dataclass(frozen=True, kw_only=True)
class Exercise:
    question: Callable[[Scenario], str]
    guess: Number
    picture: Callable[[Scenario], Screen]
    """The screen whose first headline number is the answer."""
    worked: Callable[[Scenario], Markup]
    another: Callable[[Values, np.random.Generator], Changes]
    """A fresh problem. It may follow the link's own values, in kind or in scale."""
    on_axis: bool = False
    """Whether a guess is a place on the picture's horizontal axis."""
    stage: Stage = Stage.DATA
    """How much of the picture can be shown without giving the answer away."""


def guessed_chance(help: str) -> Number:
    return Number(
        GUESS.name, "Your guess", None, help, high=1, percent=True, stops=evenly(1, 99, 1, "%")
    )


def _answered(scenario: Scenario) -> bool:
    """Whether a guess is locked in, or a lecturer has shown the answer without one."""
    locked = scenario[_COMMITTED] == "1" and scenario.at_rest[GUESS] is not None
    return bool(locked or scenario[_COMMITTED] == "shown")


def draw_guess(exercise: Exercise, scenario: Scenario) -> Screen:
    guess, whole, answered = scenario[GUESS], exercise.picture(scenario), _answered(scenario)
    guess = np.nan if guess is None else guess
    screen = whole if answered else whole.revealed(exercise.stage)
    figures = list(screen.figures)
    for index, figure in enumerate(figures * exercise.on_axis):
        at, top = (
            np.where((figure.x.low <= guess) & (guess <= figure.x.high), guess, np.nan),
            figure.y.high,
        )
        marks = [rules(Ink.TEXT, at, 0.0, at, 0.88 * top, width=3, name="your guess")]
        marks.append(label(Ink.TEXT, at, 0.88 * top, "your guess"))
        figures[index] = replace(figure, marks=[*figure.marks, *marks])

    def as_typed(value: float) -> str:
        return (
            f"{100 * value:.10g}%" if exercise.guess.percent else f"{value:.12g}".replace("-", "−")
        )

    yours = Stat("Your guess", each_frame(as_typed, guess), "What you expect.", Ink.TEXT)
    if exercise.guess.percent:  # the answer is a probability
        yours = replace(yours, aside=choose(~np.isnan(guess), f"= {rounded(guess, 10)}"))
    answer = whole.stats[0] if answered else whole.stats[0].withheld
    early, reminder = scenario[_COMMITTED] == "early", "First move the slider to your guess."
    return Screen(
        [yours, answer],
        figures if answered else figures[:1],
        [exercise.worked(scenario)] if answered else [caution(reminder, early & np.isnan(guess))],
        lead=f"Problem {scenario[_PROBLEM]:.0f}: {exercise.question(scenario)}",
        hides=[name for name in scenario.values.by_name if answered or name != GUESS.name],
        stage=screen.stage,
    )


def _posed(exercise: Exercise, scenario: Scenario) -> Link | None:
    """Problem 1 is the link's own. The seed and the number fix each of the others."""
    if (number := int(scenario[_PROBLEM])) == 1:
        return None
    problem = exercise.another(scenario.at_rest, generator(scenario, _RANDOM_STREAM, number))
    return {name: text for name, text in problem.items() if text is not None}


def _turned(scenario: Scenario, by: int) -> Changes:
    number = min(max(int(scenario[_PROBLEM]) + by, 1), int(_PROBLEM.high))
    return {_PROBLEM.name: str(number), **dict.fromkeys(PRIVATE)}


def _actions(scenario: Scenario) -> list[Action]:
    answered = _answered(scenario)
    commit = {_COMMITTED.name: "early" if scenario[GUESS] is None else "1"}
    lock = "Set a guess first; then see the answer."
    another = "A fresh problem. Everyone on the same link gets the same one."
    first = scenario[_PROBLEM] == 1
    return [
        Action(
            "Lock in my guess", commit, lock, primary=not answered, once=True, disabled=answered
        ),
        Action("Another one", _turned(scenario, 1), another, primary=answered, once=True),
        Action("Previous", _turned(scenario, -1), "The problem before.", once=True, disabled=first),
    ]


def _clicker(scenario: Scenario) -> tuple[Changes, Changes]:
    """Question, answer, next question."""
    if _answered(scenario):
        return {_COMMITTED.name: None}, _turned(scenario, 1)
    back = _turned(scenario, -1) if scenario[_PROBLEM] > 1 else {}
    return back, {_COMMITTED.name: "shown" if scenario[GUESS] is None else "1"}


def guess_view(exercise: Exercise) -> View:
    return View(
        "guess",
        "Guess first",
        partial(draw_guess, exercise),
        live=[GUESS.name],
        rows=[exercise.guess],
        actions=_actions,
        unseen=[_PROBLEM, _COMMITTED],
        starts_group=True,
        clicker=_clicker,
        poses=partial(_posed, exercise),
    )
