"""What the page `elicit` asks. It makes the fields itself, as their defaults follow the family."""

from core.bayes import elicit
from core.bayes.distributions.base import Real
from core.scenarios.values import Key

FAMILY = Key[elicit.Family]("family")
LOW, HIGH, SURE = Key[Real]("low"), Key[Real]("high"), Key[Real]("sure")
QUANTILES = Key[tuple[elicit.Quantile, ...]]("quantiles")
"""Empty where the belief is stated as a range."""
ALSO = Key[tuple[float, ...]]("also")
"""The ends of a second range, or empty."""
ALSO_SURE = Key[float]("also_sure")
SIGMA = Key[float]("sigma")
