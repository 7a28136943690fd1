"""The button of a view that rests on chance."""

from ..scenarios.form import Scenario
from ..screens.page import Action
from .settings import next_seed


def run_again(scenario: Scenario) -> list[Action]:
    help = "Fresh random draws, from the next seed."
    return [Action("Run again", next_seed(scenario), help, primary=True)]
