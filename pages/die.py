"""A die: six or not, and all six faces."""

from core.scenarios.numbers import write_number
from core.screens.page import data_panel
from core.views.common import intakes
from core.views.common.proportion import (
    BETA_PARAMETERISATION,
    BETA_RULE,
    beta_panel,
    presets,
    trial_fields,
)
from core.views.common.settings import threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.die.faces import FACES
from core.views.models.binomial import BinomialExample, future_trials

DIE = BinomialExample(
    unknown="chance of a six",
    success=("six", "sixes"),
    unit="roll",
    buttons=("six", "no six"),
    mean=1 / 6,
    rivals=lambda mean: (
        f"1/2:2,{write_number(mean)}:60",
        "0.6",
        "12",
    ),
    shade="tail",
)
PRESETS = {"Flat": ("0.5", "2"), "Fair die": ("1/6", "12"), "Sceptic": ("1/6", "60")}
ROLLS, SIXES_RULE = trial_fields(("sixes", "Sixes", 8), ("rolls", "in rolls", 20))

PAGE = conjugate_page(
    "die",
    "Die",
    "Is this die loaded towards sixes? Drag the prior and see.",
    DIE,
    prior=beta_panel("1/6", "12", "rolls", presets(PRESETS), mean_stops(DIE.window, 0, 1)),
    data=data_panel(ROLLS, reads=intakes.ROLLS),
    threshold=threshold_field("1/6", high=1),
    future=future_trials("roll"),
    parameterisations=(BETA_PARAMETERISATION,),
    rules=(BETA_RULE, SIXES_RULE),
    more_views=[FACES],
)
