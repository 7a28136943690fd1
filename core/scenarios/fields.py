"""A field is declared once, and gives its control, its link parameter and its error message."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, TypeAlias

from typing_extensions import TypeVar

from core import readers
from core.limits import MAX_COUNT
from core.readers import NO_ANSWERS, Answers
from core.scenarios import boxes
from core.scenarios.intake import Intake
from core.scenarios.numbers import read_number, spelt
from core.scenarios.stops import Stops
from core.scenarios.values import Key, T, Values

Link: TypeAlias = Mapping[str, str]
N = TypeVar("N", default=float)
L = TypeVar("L", default=tuple[float, ...])

LONGEST_TYPED = 5_000
"""The limit on the characters in a box, whose text is read while other visitors wait."""


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:37] + '…'}”"


@dataclass(frozen=True, eq=False)
class Field(Key[T], ABC):
    label: str
    default: str | Callable[[Link], str | None] | None
    """As a link would spell it; or a function of the rest of the link; or None if optional."""
    help: str

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value, or a ValueError whose text completes “name = text …”."""

    def default_in(self, link: Link) -> str | None:
        return self.default(link) if callable(self.default) else self.default

    def complaint(self, text: str, error: ValueError) -> str:
        return f"{self.name} = {quoted(text)} {error}."

    def typed(self, text: str, answers: Answers = NO_ANSWERS) -> dict[str, str | None]:
        """The change to the link when `text` comes from this field's control.

        Raises `readers.Question` where the text has several readings, and `readers.DataError`
        where it has none that the field can hold.
        """
        if len(text) > LONGEST_TYPED:
            limit = f"A box takes up to {LONGEST_TYPED:,} characters"
            raise readers.DataError(f"{limit}, and {self.name} was given {len(text):,}.")
        if not text.strip() and self.default is None:
            return {self.name: None}
        try:
            return self._changes(text.strip(), answers)
        except readers.DataError:
            raise
        except ValueError as error:
            raise readers.DataError(self.complaint(text.strip(), error)) from None

    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        """As `typed`, but may fail as `read` does."""
        self.read(text)
        return {self.name: text}

    def shown(self, text: str) -> str:
        """What the control displays for the link's `text`."""
        return text


@dataclass(frozen=True, eq=False)
class Number(Field[N]):
    """`Number[Real]` if a slider sweeps it or what it is derived from; `| None` if optional."""

    _: KW_ONLY
    low: float = 0.0
    high: float = MAX_COUNT
    strictly: bool = False
    """Whether the limits themselves are excluded."""
    whole: bool = False
    or_zero: bool = False
    """Whether 0 is allowed too, below `low`."""
    or_blank: bool = False
    """Whether it may be left empty, which reads as NaN."""
    percent: bool = False
    stops: Stops | Callable[[Values], Stops] = ()
    """With stops the control is a slider. Any value between them can still be typed."""

    def read(self, text: str) -> float:
        if self.or_blank and not text.strip():
            return math.nan
        value = read_number(text)
        inside = self.low < value < self.high if self.strictly else self.low <= value <= self.high
        if not inside and not (self.or_zero and value == 0):
            hint = (
                f" (for a percentage, write {text.strip()}%)" if self._bare_percentage(text) else ""
            )
            raise ValueError(f"must be {self.limits}{hint}")
        if self.whole and not value.is_integer():
            raise ValueError("must be a whole number")
        return value

    def _bare_percentage(self, text: str) -> bool:
        return self.high <= 1 and "%" not in text and 1 < read_number(text) <= 100

    @property
    def limits(self) -> str:
        low, high = (
            f"{limit * 100:.10g}%" if self.percent else spelt(limit)
            for limit in (self.low, self.high)
        )
        span = f"above {low} and below {high}" if self.strictly else f"from {low} to {high}"
        return f"0, or {span}" if self.or_zero else span

    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        fits = _fits(lambda items: self.read(items[0].spelling))
        unit = "%" if self.percent and text else ""  # the box has a percent sign beside it
        item = boxes.spell_number(text, answers, fits, whole=self.whole, unit=unit)
        return super()._changes(item.spelling, answers)

    def shown(self, text: str) -> str:
        if not self.percent:
            return text
        if text.endswith("%") and "/" not in text:
            return text[:-1]
        # Moving the decimal point keeps every digit, where multiplying a float would not.
        percentage = Decimal(repr(read_number(text))).scaleb(2).normalize()
        return format(percentage, "f" if percentage.adjusted() > -10 else "e")


@dataclass(frozen=True, eq=False)
class Choice(Field[str]):
    options: Mapping[str, str]
    """Each option's label, by its name in links."""

    def read(self, text: str) -> str:
        if (choice := text.strip().lower()) not in self.options:
            raise ValueError(f"must be one of {', '.join(self.options)}")
        return choice


@dataclass(frozen=True, eq=False)
class ListOf(Field[L]):
    """Items separated by commas."""

    item: Callable[[str], Any]
    _: KW_ONLY
    least: int = 1
    most: int = 200
    or_blank: bool = False
    """Whether it may also be left empty."""

    def read(self, text: str) -> tuple[Any, ...]:
        parts = text.split(",") if text.strip() else []
        self._check_count(len(parts))
        return self._values([boxes.Item(part, part) for part in parts])

    def _check_count(self, count: int) -> None:
        if not self.least <= count <= self.most and (count or not self.or_blank):
            wanted = f"{self.least} to {self.most:,}" if self.least < self.most else self.most
            raise ValueError(f"must list {wanted} values, not {count:,}")

    def _values(self, items: Sequence[boxes.Item]) -> tuple[Any, ...]:
        values = []
        for typed, spelling in items:
            try:
                values.append(self.item(spelling))
            except ValueError as error:
                raise ValueError(f"holds {quoted(typed.strip())}, which {error}") from None
        return tuple(values)

    def _joined(self, items: Sequence[boxes.Item]) -> str:
        """The link's text for these items, if the field can hold them."""
        self._check_count(len(items))
        self._values(items)
        return ",".join(item.spelling for item in items)

    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        return {self.name: self._joined(boxes.spell_list(text, answers, _fits(self._joined)))}

    def shown(self, text: str) -> str:
        return ", ".join(part.strip() for part in text.split(","))


@dataclass(frozen=True, eq=False)
class Observations(ListOf[tuple[float, ...]]):
    """Raw data. What is typed goes through the same reader as a file."""

    intake: Intake

    def _changes(self, text: str, answers: Answers) -> dict[str, str | None]:
        if not text:
            return {self.name: self._joined([])}
        # A box is one line: a browser turns the line breaks of a paste into spaces.
        taken = self.intake.read(" ".join(text.splitlines()), answers)
        if (written := taken.sample.written) is None:
            self._check_count(taken.sample.size)
            return dict(taken.link)
        return {self.name: self._joined([boxes.Item(cell, _decimal(x)) for cell, x in written])}

    def shown(self, text: str) -> str:
        """In decimals, since the reader of data takes no fractions or percentages."""
        if "/" in text or "%" in text:
            text = ",".join(map(_decimal, self.read(text)))
        return super().shown(text)


def _decimal(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0").replace("e+", "e")


def _fits(read: Callable[[Sequence[boxes.Item]], object]) -> boxes.Fits:
    def fits(items: Sequence[boxes.Item]) -> bool:
        try:
            read(items)
        except ValueError:
            return False
        return True

    return fits


def each(**limits: Any) -> Callable[[str], float]:
    """Reads one number of a list, within limits given as for `Number`."""
    return Number("", "", None, "", **limits).read


def pair_of(
    first: Callable[[str], float], second: Callable[[str], float], missing: str | None = None
) -> Callable[[str], tuple[float, float]]:
    """Reads an item of the form A:B; with `missing`, a bare A stands for A:missing."""

    def read(text: str) -> tuple[float, float]:
        a, colon, b = text.partition(":")
        if not colon and missing is None:
            raise ValueError("is not two numbers with a colon between them")
        return first(a), second(b if colon else str(missing))

    return read
