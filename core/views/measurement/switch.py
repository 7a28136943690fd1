"""σ is known or unknown, as the link says: its field, its button, and what follows a change."""

import math
from dataclasses import dataclass
from typing import Any

from core.readers import Answers
from core.scenarios.fields import Choice, Link, Number
from core.scenarios.form import Scenario
from core.scenarios.numbers import write_number
from core.scenarios.values import Values
from core.screens.page import Action, Changes
from core.views.conjugate.example import Example
from core.views.conjugate.update import SHADE
from core.views.models.normal import (
    PRIOR_SIGMA,
    PRIOR_SIGMA_STRENGTH,
    UNKNOWN,
    UNKNOWN_SIGMA_EXAMPLE,
    USUAL_SIGMA,
    sigma_is_unknown,
)
from core.views.models.normal_mean import SIGMA, SIZE, KnownSigmaExample


class MeasurementExample(KnownSigmaExample):
    def given(self, values: Values) -> Example[Any, Any]:
        if sigma_is_unknown(values):
            return UNKNOWN_SIGMA_EXAMPLE.given(values)
        return super().given(values)


def says_unknown(text: str) -> bool:
    return text.strip().lower() == UNKNOWN


def _stated(link: Link) -> str:
    """Whether a link's σ is the user's own, where the link does not say.

    The address bar spells out every default, the shading's among them, so there the usual σ shows
    nothing. In a link that was written by hand it does.
    """
    text = link.get(SIGMA.name, UNKNOWN)
    spelt_out = text == write_number(USUAL_SIGMA) and SHADE.name in link
    return "0" if spelt_out or says_unknown(text) else "1"


SIGMA_STATED = Choice("sigma_stated", "σ was stated", _stated, "", {"0": "no", "1": "yes"})


@dataclass(frozen=True, eq=False)
class NumberOrUnknown(Number):
    """The box for σ."""

    def read(self, text: str) -> float:
        try:
            return math.nan if says_unknown(text) else super().read(text)
        except ValueError as error:
            raise ValueError(f"{error}, or “{UNKNOWN}”") from None

    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        if says_unknown(text):
            return {self.name: UNKNOWN, SIGMA_STATED.name: None}
        return {**super()._changes(text, answers), SIGMA_STATED.name: "1"}


def switch(scenario: Scenario) -> Action:
    """A known σ becomes the guess in σ's prior, and back, so that two presses lose nothing."""
    changes: dict[str, str | None]
    if not sigma_is_unknown(scenario.values):
        changes = {SIGMA.name: UNKNOWN, SIGMA_STATED.name: None}
        changes[PRIOR_SIGMA.name] = scenario.text(SIGMA)
        return Action("Make σ unknown", changes, "Learn σ from the readings' spread.", once=True)
    changes = {SIGMA.name: scenario.text(PRIOR_SIGMA) or None, SIGMA_STATED.name: "1"}
    changes[PRIOR_SIGMA.name] = None
    if not scenario[PRIOR_SIGMA_STRENGTH]:
        changes[PRIOR_SIGMA_STRENGTH.name] = None
    help = "For an instrument whose σ you know from elsewhere. Then type it in."
    return Action("Make σ known", changes, help, once=True)


def with_own_data(scenario: Scenario) -> tuple[Changes, str]:
    """The page's own σ describes the page's own instrument, and not the user's."""
    if sigma_is_unknown(scenario.values) or scenario[SIGMA_STATED] == "1" or not scenario[SIZE]:
        return {}, ""
    return {SIGMA.name: UNKNOWN}, "You have not stated σ, so it is learnt from the readings."
