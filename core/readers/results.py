"""What a page asks of the reader, and what it gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.readers.outcomes import DataError, Question

Role = Literal["value", "group", "count", "trials", "failures"]


@dataclass(frozen=True)
class Wanted:
    noun: str
    """One observation, such as “flip”."""
    scale: Literal["binary", "whole", "real"]
    within: tuple[int, int] | None = None
    """The first and the last of a few possible values, each of which is counted."""
    sides: Mapping[str, int] = field(default_factory=dict)
    """Labels of its own for success (1) and failure (0), such as H and T."""
    grouped: bool = False
    """Whether there is a control and a treatment."""
    least: float | None = None
    """The least possible value, where there is no greatest."""


class Sample(NamedTuple):
    """Sufficient statistics. A success is 1, and a failure 0."""

    name: str
    size: int
    total: float
    mean: float
    sd: float
    """NaN for a single observation."""
    frequencies: Mapping[float, int]
    """Of each value, where the possible values are bounded."""
    written: Sequence[tuple[str, float]] | None
    """Each observation's cell and value, where they are few."""


class Observed(NamedTuple):
    samples: Sequence[Sample]
    """One; or the control, then the treatment."""
    origin: str
    """Such as “ from “calls””, to follow what was found."""
    remarks: str
    """Sentences on what was left out, and on any choice that was made."""
    unit: str = ""


class ShownRow(NamedTuple):
    number: int
    cells: Sequence[str]
    state: Literal["heading", "data", "left out"]
    after_gap: bool
    """Whether rows before it are not shown."""


class Preview(NamedTuple):
    outcome: Observed | DataError
    rows: Sequence[ShownRow] = ()
    """The first, the last, and any that are in question."""
    roles: Mapping[int, Role | None] = {}
    """Of the columns shown, by number."""
    choices: Sequence[tuple[Question, str]] = ()
    """What has been settled about labels, and may be changed."""
    can_turn: bool = False
    """Whether it is wider than tall, and so might run across the page."""
