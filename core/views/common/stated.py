"""Numbers that a user gave, repeated as they were given."""

from core.bayes.distributions.base import Real
from core.scenarios.numbers import write_number
from core.text import each_frame, rounded


def _stated(value: float) -> str:
    return write_number(value).replace("e-0", "e-").replace("-", "−")


def stated(value: Real) -> str:
    """In full, and as a fraction such as 1/6 where that is what it is."""
    return each_frame(_stated, value)


def stated_percent(share: Real) -> str:
    return f"{rounded(100 * share, 8)}%"
