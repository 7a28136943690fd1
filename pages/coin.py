"""A coin: the Beta prior and binomial data."""

from core.screens.page import data_panel
from core.views.common import intakes
from core.views.common.proportion import (
    BETA_PARAMETERISATION,
    BETA_RULE,
    COIN_FLIPS,
    HEADS_RULE,
    beta_panel,
    presets,
)
from core.views.common.settings import threshold_field
from core.views.conjugate.page import conjugate_page, mean_stops
from core.views.models.binomial import BinomialExample, future_trials

COIN = BinomialExample(
    unknown="chance of heads",
    success=("head", "heads"),
    unit="flip",
    buttons=("heads", "tails"),
    mean=0.5,
    rivals=lambda mean: (
        f"0.5:2,{mean:.12g}:40,{0.4 * mean:.2g}:10",
        f"{0.4 * mean:.2g}",
        "20",
    ),
)
PRESETS = {"Flat": ("0.5", "2"), "Fair coin": ("0.5", "10"), "Sceptic": ("0.5", "40")}

PAGE = conjugate_page(
    "coin",
    "Coin",
    "Is this coin fair? Drag the prior, and watch the posterior follow.",
    COIN,
    prior=beta_panel("0.5", "10", "flips", presets(PRESETS), mean_stops(COIN.window, 0, 1)),
    data=data_panel(COIN_FLIPS, reads=intakes.FLIPS),
    threshold=threshold_field("0.5", high=1),
    future=future_trials("flip"),
    parameterisations=(BETA_PARAMETERISATION,),
    rules=(BETA_RULE, HEADS_RULE),
)
