"""Numbers as links spell them: decimals, fractions and percentages."""

import math
import re
from fractions import Fraction

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(%?)", re.ASCII)
_LONGEST = 60
_LARGEST = 1e300
"""No field takes more. Defaults that are worked out from a larger number would overflow."""


def read_number(text: str) -> float:
    """The float nearest to what `text` says, rounded once."""
    # The plus of 1e+9 arrives from an address bar as a space.
    tidy = text.strip().lower().replace("−", "-").replace("e ", "e+")
    if not tidy:
        raise ValueError("is empty")
    match = _NUMBER.fullmatch(tidy) if len(tidy) <= _LONGEST else None
    if not match:
        raise ValueError("is not a number such as 12, 0.25, 1/6 or 95%")
    top, bottom, percent = match.groups()
    try:
        if bottom or percent:
            value = float(Fraction(top) / Fraction(bottom or 1) / (100 if percent else 1))
        else:
            value = float(top) + 0.0  # adding 0 turns −0 into 0
    except ZeroDivisionError:
        raise ValueError("divides by zero") from None
    except OverflowError:
        value = math.inf
    if abs(value) > _LARGEST:
        raise ValueError("is too large")
    return value


def write_number(value: float) -> str:
    """A short spelling of a computed value, the same to within floating-point noise."""
    short = f"{value:.10g}".replace("e+", "e")
    if not math.isfinite(value) or math.isclose(float(short), value, rel_tol=1e-15):
        return short
    fraction = Fraction(value).limit_denominator(1000)
    # Any large number is close to some fraction, which then says nothing.
    if abs(value) < 1e6 and math.isclose(fraction, value, rel_tol=1e-15):
        return str(fraction)
    return repr(float(value)).replace("e+", "e")


def spelt(value: float) -> str:
    """A limit as a message gives it."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e13 else f"{value:g}".replace("e+", "e")


def write_roughly(value: float, digits: int) -> str:
    """To so many significant digits, as one would type it: 30, not 3e+01."""
    return write_number(float(f"{value:.{digits}g}"))
