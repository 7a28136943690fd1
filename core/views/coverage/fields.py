"""The settings of the page `coverage`."""

from core.bayes.coverage import Method
from core.bayes.distributions.base import Real
from core.scenarios.fields import Choice, Number
from core.scenarios.stops import by_ratio, evenly
from core.scenarios.values import Key

MAX_FLIPS = 100
"""The exact curve takes an interval for every number of heads, under every prior of a drag."""

_HELP = "The coin's real chance of heads, which each interval tries to catch."
_STOPS = ("0.01", "0.02", *evenly(0.05, 0.95, 0.05), "0.98", "0.99")
THETA = Number[Real]("theta", "True θ", "0.7", _HELP, high=1, strictly=True, stops=_STOPS)
_HELP = "How many times the coin is flipped in one experiment."
_STOPS = by_ratio(1, MAX_FLIPS, whole=True)
FLIPS = Number("flips", "Flips", "10", _HELP, low=1, high=MAX_FLIPS, whole=True, stops=_STOPS)
CONFIDENCE = Choice(
    "confidence",
    "Confidence interval",
    "wald",
    "Wald's is the textbook's first recipe. Wilson's repairs it for few flips or an extreme θ.",
    {"wald": "Wald", "wilson": "Wilson"},
)
METHOD = Key[Method](CONFIDENCE.name)
"""That choice, as the type that the mathematics takes."""
