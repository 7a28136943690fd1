"""From a belief in words to a prior."""

from functools import partial
from typing import Any

from core.readers import Answers
from core.scenarios.fields import Choice, ListOf, Number, each, pair_of
from core.scenarios.form import Parameterisation, Rule
from core.scenarios.stops import Stops, covering, evenly
from core.scenarios.values import Changed, Values
from core.screens.page import Action, Page, Panel, View
from core.views.common.captions import captioned
from core.views.common.settings import INTERVAL, LEVEL, SEED, run_again, threshold_field
from core.views.conjugate.analysis import AnyExample
from core.views.elicit import keys
from core.views.elicit.statements import (
    FAMILIES,
    also_complaint,
    default_in_example,
    default_value,
    range_complaint,
    window,
)
from core.views.elicit.views import belief_report, carry, draw_belief, draw_generated, setting
from core.views.models.normal_mean import KNOWN_SIGMA_EXAMPLE, MAX_ABS_VALUE
from core.views.models.poisson import POISSON_EXAMPLE
from pages.coin import COIN
from pages.measurement import SIGMA

SLIDERS = ("low", "high", "sure")
UNSAID = dict.fromkeys(["low", "high", "range", "quantiles", "also", "future"])
ANY: dict[str, Any] = {"low": -MAX_ABS_VALUE, "high": MAX_ABS_VALUE}
CHANCE: dict[str, Any] = {"high": 1, "strictly": True}


class FamilyChoice(Choice):
    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        """What was said of a chance makes no sense of a rate or a mean."""
        return UNSAID | super()._changes(text, answers)


def end(name: str, label: str, help: str) -> Number:
    def stops(values: Values) -> Stops:
        if values[keys.QUANTILES]:
            return (FAMILIES[values[keys.FAMILY]].default_values[name],)
        least, most = FAMILIES[values[keys.FAMILY]].distribution.support
        along = covering(*window(values))
        return tuple(s for s in along if least <= float(s) <= most)

    return Number(name, label, partial(default_value, name), help, stops=stops, **ANY)


def ends(values: Values) -> Changed:
    return dict(zip((LOW, HIGH), values[RANGE], strict=True))


def preset(example: str, help: str) -> Action:
    """It leaves the values to their defaults, which suit the family."""
    afresh = UNSAID | dict.fromkeys(["sure", "also_sure"])
    return Action(EXAMPLE.options[example], afresh | {"example": example}, help)


EXAMPLE = Choice(
    "example",
    "Example",
    "range",
    "",
    {"range": "Range", "two-ranges": "Two ranges", "quantiles": "Quantiles"},
)
HELP = "The unknown is unlikely to be below this."
LOW = end(keys.LOW.name, "It lies between", HELP)
HELP = "It is just as unlikely to be above this, unless the range reaches an end of the scale."
HIGH = end(keys.HIGH.name, "and", HELP)
HELP = "The probability that the unknown lies in this range."
STOPS = (*evenly(50, 85, 5, "%"), *evenly(86, 99, 1, "%"), "99.5%", "99.9%")
SURE = Number(keys.SURE.name, "I am this sure", "90%", HELP, percent=True, stops=STOPS, **CHANCE)
RANGE = ListOf("range", "Range", partial(default_value, "range"), "", each(**ANY), least=2, most=2)
QUANTILES = ListOf(
    keys.QUANTILES.name,
    "Or quantiles, as probability:value",
    partial(default_in_example, "quantiles", "quantiles"),
    "0.9:0.5 says 90% sure that it is below 0.5. Give two or more, or none to state a range.",
    pair_of(each(high=1), each(**ANY)),
    least=2,
    most=20,
    or_blank=True,
)
HELP = "A second range, such as 0.3, 0.8. The prior is checked against it, not fitted to it."
ALSO = ListOf(
    keys.ALSO.name,
    "A second range to check",
    partial(default_in_example, "two-ranges", "also"),
    HELP,
    each(**ANY),
    least=2,
    most=2,
    or_blank=True,
)
HELP = "The probability that you give the second range."
ALSO_SURE = Number(keys.ALSO_SURE.name, "I am this sure of it", "95%", HELP, percent=True, **CHANCE)
HELP = "Beta for a chance, Gamma for a rate, Normal for a mean. A change starts the belief afresh."
FAMILY = FamilyChoice(
    keys.FAMILY.name, "Family", "beta", HELP, {name: name.title() for name in FAMILIES}
)
HELP = "How many flips, periods or readings to imagine."
FUTURE = Number(
    "future", "Observations to imagine", partial(default_value, "future"), HELP, low=1, whole=True
)
PRESETS = [
    preset("range", "90% sure that it lies in one range."),
    preset("two-ranges", "Also 95% sure of a far wider range: too much for one prior."),
    preset("quantiles", "A median and an upper percentile."),
]
EXAMPLES: dict[str, AnyExample] = {
    "beta": COIN,
    "gamma": POISSON_EXAMPLE,
    "normal": KNOWN_SIGMA_EXAMPLE,
}

PAGE = Page(
    "elicit",
    "Belief to prior",
    "Say where the unknown lies and how sure you are. Here is the prior that says the same.",
    panels=[
        Panel("Belief", [LOW, HIGH, SURE, QUANTILES]),
        Panel("Prior", [FAMILY], presets=PRESETS),
        Panel("Second statement", [ALSO, ALSO_SURE], folded=True),
    ],
    views=captioned(
        setting,
        View("prior", "Prior", draw_belief, live=SLIDERS, actions=carry),
        View(
            "data",
            "Its data",
            partial(draw_generated, EXAMPLES),
            live=SLIDERS,
            rows=[FUTURE, SIGMA],
            actions=run_again,
            hides=["also", "also_sure"],
            unseen=[SEED],
        ),
    ),
    report=belief_report,
    parameterisations=(Parameterisation(("low", "high"), ("range",), lambda _: {}, ends),),
    rules=(Rule(("range", "low", "high"), range_complaint), Rule(("also",), also_complaint)),
    unseen=[EXAMPLE, RANGE, LEVEL, INTERVAL, threshold_field(None, **ANY)],
)
