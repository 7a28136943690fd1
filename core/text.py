"""Numbers in words, for every frame of a sweep at once.

Live text is a plain string in which a slot holds one wording for each frame, so that an f-string
can hold numbers that follow a slider. Styles, such as bold, are marked in it likewise. Both use
control characters, which are taken out of whatever a user enters. All else in a text is escaped
when it is shown, so `P(a<b)` and a user's own words need no care.
"""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Distribution, Real, quiet
from core.bayes.numerics.rounding import to_places

BETWEEN = "\x1f"
SLOT = re.compile("\x02([^\x03]*)\x03")
MISSING = "–"
"""Stands for what does not exist."""

_FLOAT_DIGITS = 15
STYLE = re.compile("\x0e([a-z/]*)\x0f")
_IN_PLAIN_TEXT = {"raised": "^", "bottom": " over "}


def styled(style: str, text: str) -> str:
    return f"\x0e{style}\x0f{text}\x0e/{style}\x0f"


def bold(text: str) -> str:
    return styled("bold", text)


def raised(exponent: str) -> str:
    return styled("raised", exponent)


def lesser(text: str) -> str:
    """In small type."""
    return styled("lesser", text)


def fraction(top: str, bottom: str) -> str:
    return styled("top", top) + styled("bottom", bottom)


def live(wordings: Sequence[str]) -> str:
    """A slot with one wording for each frame."""
    if wordings.count(wordings[0]) == len(wordings):
        return wordings[0]
    return f"\x02{BETWEEN.join(wordings)}\x03"


def frames_of(text: str) -> list[str]:
    """The whole text in each frame; a single entry if it never changes."""
    parts = SLOT.split(text)
    slots = [slot.split(BETWEEN) for slot in parts[1::2]]
    if not slots:
        return [text]
    template = "%s".join(part.replace("%", "%%") for part in parts[::2])
    return [template % wordings for wordings in zip(*slots, strict=True)]


def at_rest(text: str) -> str:
    """The text for the scenario itself."""
    return SLOT.sub(lambda slot: slot[1].partition(BETWEEN)[0], text)


def unmarked(text: str) -> str:
    return STYLE.sub(lambda style: _IN_PLAIN_TEXT.get(style[1], ""), text)


def choose(condition: Any, yes: str, no: str = "") -> str:
    """`yes` in the frames where the condition holds, and `no` in the others."""
    flags = np.ravel(condition)
    if flags.all() or not flags.any():
        return yes if flags[0] else no
    noes, yeses = frames_of(no), frames_of(yes)
    return live(
        [yeses[i % len(yeses)] if on else noes[i % len(noes)] for i, on in enumerate(flags)]
    )


def each_frame(word: Callable[..., str], *columns: Any) -> str:
    """`word` applied to the columns' values in each frame. It never sees NaN in the first."""
    rows = list(zip(*(c.ravel().tolist() for c in np.broadcast_arrays(*columns)), strict=True))
    said = {row: word(*row) if row[0] == row[0] else MISSING for row in set(rows)}
    return live([said[row] for row in rows])


def _frames(value: Real, setting: Any) -> tuple[Array, Array]:
    """Two flat arrays of one length: a single entry if neither ever changes."""
    values, settings = np.ravel(value), np.ravel(setting)
    if (values == values[0]).all() and (settings == settings[0]).all():
        return values[:1], settings[:1]
    size = max(values.size, settings.size)
    return values.repeat(size // values.size), settings.repeat(size // settings.size)


def _all_at_once(pattern: str, digits: Any, value: Array) -> list[str]:
    """Every frame in one call of a pattern such as %.*f, which is several times as quick."""
    arguments = [digits] * (2 * value.size)
    arguments[1::2] = value.tolist()
    if isinstance(digits, np.ndarray):
        arguments[::2] = digits.tolist()
    text = f"{pattern} " * value.size % tuple(arguments)
    return text.replace("nan%", "nan").replace("nan", MISSING).replace("-", "−").split()


def _except(wordings: list[str], where: Array, word: Callable[[int], str]) -> str:
    for frame in where.nonzero()[0].tolist():
        wordings[frame] = word(frame)
    return live(wordings)


def _rounded(value: float, digits: int) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    large = 10 ** (digits - 1) <= abs(value) < 1e13
    text = f"{value:.1f}".removesuffix(".0") if large else f"{value + 0.0:.{digits}g}"
    return text.replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def rounded(value: Real, digits: Any = 4) -> str:
    """To so many significant digits, without trailing zeros; large numbers in full."""
    values, digits = _frames(value, digits)
    odd = (np.abs(values) < 1e-4) | (np.abs(values) >= 10.0 ** (digits - 1))
    wordings = _all_at_once("%.*g", digits, values)
    return _except(wordings, odd, lambda i: _rounded(values[i], digits[i]))


def in_full(value: Real) -> str:
    """With every digit that it has, short of floating-point noise."""
    return rounded(value, _FLOAT_DIGITS)


def trimmed(value: Real, places: Any) -> str:
    """To so many decimal places, without trailing zeros."""
    return in_full(to_places(value, places))


@quiet
def fixed(value: Real, places: Any = 3) -> str:
    """To so many decimal places. What would show as 0, and is not, keeps two digits."""
    values, places = _frames(value + 0.0, places)
    shifted = np.abs(values) * 10.0**places
    tiny, unwieldy = (shifted > 0) & (shifted < 0.5), (np.abs(values) >= 1e13) | (places > 13)
    # Half way between two roundings, as 0.3125 is at three places, the next digit stays.
    wordings = _all_at_once("%.*f", places + (np.abs(shifted % 1 - 0.5) < 1e-9), values)
    odd = (tiny | unwieldy) & ~np.isnan(values)

    def scientific(i: int) -> str:
        asked = int(np.clip(np.log10(shifted[i]) + 1, 2, _FLOAT_DIGITS))
        return _rounded(values[i], asked if abs(values[i]) < 1e13 else 6)

    return _except(wordings, odd, scientific)


def chance(p: Real, places: int = 3, exact: Any = False) -> str:
    """A probability, never rounded to 0 or 1. Only where `exact` can it be one of those."""
    values, exact = _frames(p, exact)
    least = 10.0**-places
    ends = f"< {least:.{places}f}", f"> {1 - least:.{places}f}", "0", "1"
    which = ((values > 0.5) + 2 * (exact & ((values == 0) | (values == 1)))).tolist()
    odd = (values < least) | (values > 1 - least)
    return _except(_all_at_once("%.*f", places, values), odd, lambda i: ends[which[i]])


def percent(p: Real) -> str:
    """Whole, but with a decimal near 0 and 100%, which it is never rounded to."""
    values = np.ravel(p)
    doubt = np.where(values > 0.5, 10 * (1 - values), np.abs(values))
    wordings = _all_at_once("%.*f%%", ((doubt > 0) & (doubt < 0.0995)).astype(int), 100 * values)
    odd = ((values > 0) & (values < 0.001)) | ((values > 0.999) & (values < 1))
    return _except(wordings, odd, lambda i: "< 0.1%" if values[i] < 0.5 else "> 99.9%")


def counted(amount: Real, one: str, many: str = "", *, exact: bool = False) -> str:
    """An amount with its noun: 1 flip, 1,200 flips. It is rounded unless `exact`."""

    def word(value: float) -> str:
        if value >= 1000:
            number = f"{value:,.12g}" if exact and value < 1e12 else f"{value:,.0f}"
        else:
            number = _rounded(value, 10 if exact else 3)
        return f"{number} {one if number == '1' else many or one + 's'}"

    return each_frame(word, amount)


def places_for(mean: Real, sd: Real) -> Array:
    """Decimal places that show two digits of the sd, and three of a number below 100."""
    with np.errstate(divide="ignore", invalid="ignore"):
        of_size = np.minimum(2 - np.floor(np.log10(np.maximum(np.abs(mean), sd))), 3)
        places = np.maximum(1 - np.floor(np.log10(sd)), of_size)
    return np.asarray(np.where(np.isfinite(places), np.clip(places, 0, 14), 3), dtype=int)


def places_of(distribution: Distribution) -> Array:
    return places_for(distribution.centre, distribution.spread)


def region(pieces: Sequence[tuple[Real, Real]], places: Any = 3) -> str:
    """An interval, or a region in several pieces."""
    said = ""
    for low, high in pieces:
        if (present := ~np.isnan(low)).any():
            # Beside a tiny upper end, which is in powers of ten, 0.0000 would seem rounded.
            piece = choose(np.equal(low, 0) & (high < 0.5 * 10.0**-places), "0", fixed(low, places))
            piece += choose(np.less(low, high), f" to {fixed(high, places)}")
            said += choose(present, f" and {piece}", "") if said else piece
    return said or MISSING


def _power_of_ten(exponent: float, digits: int) -> str:
    if not math.isfinite(exponent) or -4 < exponent < 6:
        value = 10**exponent
        return _rounded(round(value) if digits - 1 <= exponent < 6 else value, digits)
    figure, _, carry = f"{10 ** (exponent % 1):.1e}".partition("e")
    return f"{figure} × 10{raised(str(math.floor(exponent) + int(carry)))}".replace("-", "−")


def power_of_ten(exponent: Real, digits: int = 3) -> str:
    """A number given as its log10, which may be far beyond what a float can hold."""
    return each_frame(lambda e: _power_of_ten(e, digits), exponent)
