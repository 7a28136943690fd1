"""Fields that mean the same on every page."""

from typing import Any

import numpy as np

from core.bayes.distributions.base import Distribution, Piece, Real
from core.limits import MAX_COUNT
from core.scenarios.fields import Choice, Number
from core.scenarios.form import Scenario
from core.scenarios.stops import by_ratio
from core.scenarios.values import Key
from core.screens.page import Action
from core.text import rounded

# Each page has its own field for these, with its own default and limits.
PRIOR_MEAN = Key[Real]("prior_mean")
PRIOR_STRENGTH = Key[Real]("prior_strength")
THRESHOLD = Key[float]("threshold")
FUTURE = Key[float]("future")

PRIOR_SLIDERS = (PRIOR_MEAN.name, PRIOR_STRENGTH.name)

LEVEL = Number(
    "level",
    "Interval level",
    "95%",
    "How much of the posterior the interval holds.",
    high=1,
    strictly=True,
    percent=True,
)
INTERVAL = Choice(
    "interval",
    "Interval",
    "central",
    "Central leaves equal tails outside; highest density is the shortest region.",
    {"central": "central", "hdi": "highest density"},
)
SEED = Number(
    "seed", "Seed", "1", "The same seed gives everyone the same random draws.", whole=True
)


def threshold_field(default: str | None, **limits: Any) -> Number:
    help = "The value that the unknown is compared with."
    return Number(THRESHOLD.name, "Threshold", default, help, **limits)


def strength_field(default: str | None, units: str, high: float = 2 * MAX_COUNT) -> Number[Real]:
    help = f"How many earlier {units} the prior is worth. 0 is the improper limit."
    stops = by_ratio(0.1, 1000)
    return Number(
        PRIOR_STRENGTH.name, f"Strength, in {units}", default, help, high=high, stops=stops
    )


def level_name(scenario: Scenario) -> str:
    return f"{rounded(100 * scenario[LEVEL], 10)}%"


def interval_name(scenario: Scenario) -> str:
    kind = "highest-density" if scenario[INTERVAL] == "hdi" else "credible"
    return f"{level_name(scenario)} {kind} interval"


def interval_of(distribution: Distribution, scenario: Scenario) -> list[Piece]:
    return distribution.interval(
        scenario[LEVEL], "hdi" if scenario[INTERVAL] == "hdi" else "central"
    )


def generator(scenario: Scenario, *purpose: int) -> np.random.Generator:
    """Seeded from the link. Each `purpose` has a stream of its own."""
    return np.random.default_rng([int(scenario[SEED]), *purpose])


def next_seed(scenario: Scenario) -> dict[str, str]:
    return {SEED.name: str(int(scenario[SEED] + 1) % int(MAX_COUNT))}


def run_again(scenario: Scenario) -> list[Action]:
    help = "Fresh random draws, from the next seed."
    return [Action("Run again", next_seed(scenario), help, primary=True)]
