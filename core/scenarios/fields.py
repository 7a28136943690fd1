"""A field is declared once, and gives its control, its link parameter and its error message."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .. import readers
from .numbers import read_number, spelt, write_number
from .stops import Stops

Link: TypeAlias = Mapping[str, str]
Values: TypeAlias = Mapping[str, Any]

MOST = 1e9
"""The limit on trials, events and prior shapes."""
LEAST_SHAPE = 0.001


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:37] + '…'}”"


@dataclass(frozen=True, eq=False)
class Field(ABC):
    name: str
    label: str
    default: str | Callable[[Link], str | None] | None
    """As a link would spell it; or a function of the rest of the link; or None if optional."""
    help: str

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value, or a ValueError whose text completes “name = text …”."""

    def default_in(self, link: Link) -> str | None:
        return self.default(link) if callable(self.default) else self.default

    def typed(self, text: str) -> dict[str, str | None]:
        """The change to the link when `text` comes from this field's control."""
        return {self.name: text.strip() or (None if self.default is None else "")}

    def shown(self, text: str) -> str:
        """What the control displays for the link's `text`."""
        return text


@dataclass(frozen=True, eq=False)
class Number(Field):
    _: KW_ONLY
    low: float = 0.0
    high: float = MOST
    strictly: bool = False
    """Whether the limits themselves are excluded."""
    whole: bool = False
    or_zero: bool = False
    """Whether 0 is allowed too, below `low`."""
    percent: bool = False
    stops: Stops | Callable[[Values], Stops] = ()
    """With stops the control is a slider. Any value between them can still be typed."""

    def read(self, text: str) -> float:
        value = read_number(text)
        inside = self.low < value < self.high if self.strictly else self.low <= value <= self.high
        if not inside and not (self.or_zero and value == 0):
            hint = f" (for a percentage, write {text}%)" if self._bare_percentage(text) else ""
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

    def typed(self, text: str) -> dict[str, str | None]:
        text = text.strip()
        if self.whole and re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+", text):
            text = re.sub("[, ]", "", text)
        elif text.count(",") == 1 and not re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
            text = text.replace(",", ".")  # a decimal comma that cannot be a thousands mark
        if self.percent and text and "%" not in text and "/" not in text:
            text += "%"  # the box has a percent sign beside it
        return super().typed(text)

    def shown(self, text: str) -> str:
        if self.percent:
            return text[:-1] if text.endswith("%") else f"{read_number(text) * 100:.12g}"
        return text if len(text) <= 10 else f"{read_number(text):.6g}"


@dataclass(frozen=True, eq=False)
class Choice(Field):
    options: Mapping[str, str]
    """Each option's label, by its name in links."""

    def read(self, text: str) -> str:
        if (choice := text.strip().lower()) not in self.options:
            raise ValueError(f"must be one of {', '.join(self.options)}")
        return choice


@dataclass(frozen=True, eq=False)
class ListOf(Field):
    """Items separated by commas."""

    item: Callable[[str], Any]
    _: KW_ONLY
    least: int = 1
    most: int = 200

    def read(self, text: str) -> tuple[Any, ...]:
        count = text.count(",") + 1 if text.strip() else 0
        if not self.least <= count <= self.most:
            wanted = f"{self.least} to {self.most:,}" if self.least < self.most else self.most
            raise ValueError(f"must list {wanted} values, not {count:,}")
        items = []
        for part in text.split(",")[:count]:
            try:
                items.append(self.item(part))
            except ValueError as error:
                raise ValueError(f"holds {quoted(part.strip())}, which {error}") from None
        return tuple(items)

    def typed(self, text: str) -> dict[str, str | None]:
        if ";" in text:  # between semicolons, a comma is a decimal mark
            text = text.replace(",", ".")
        text = re.sub(r"\s*([:/])\s*", r"\1", text)
        return super().typed(re.sub(r"[\s,;]+", ",", text).strip(","))

    def shown(self, text: str) -> str:
        return ", ".join(part.strip() for part in text.split(","))


@dataclass(frozen=True, eq=False)
class Observations(ListOf):
    """Raw data. What is typed goes through the same reader as a file."""

    kind: readers.Kind

    def typed(self, text: str) -> dict[str, str | None]:
        if not text.strip():
            return {self.name: ""}
        return self.taking(readers.read(text, self.kind))

    def taking(self, reading: readers.Reading) -> dict[str, str | None]:
        if reading.values is None:
            return dict(reading.link)
        return {self.name: ",".join(map(write_number, reading.values))}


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
