"""A saved figure has no controls beside it, so its caption states the prior and the data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.scenarios.form import Scenario
from core.screens.page import View
from core.screens.screen import Screen

_Setting = Callable[[Scenario], str]


def _draw(setting: _Setting, view: View, scenario: Scenario) -> Screen:
    screen = view.draw(scenario)
    # A figure is saved at rest, so the frames of a drag need no captions.
    given = setting(replace(scenario, values=scenario.at_rest))
    return replace(screen, caption=f"{given} {screen.caption or screen.headline}".strip())


def captioned(setting: _Setting, *views: View) -> list[View]:
    """The views, each with `setting`, a sentence of plain text, at the head of its caption."""
    return [replace(view, draw=partial(_draw, setting, view)) for view in views]
