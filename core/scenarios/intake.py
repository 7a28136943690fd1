"""From a user's table, as the reader describes it, to the data of a page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core import readers


class Taken(NamedTuple):
    link: Mapping[str, str]
    """Sufficient statistics, by their names in links."""
    understood: str
    sample: readers.Sample
    """The first, where there are several."""


@dataclass(frozen=True)
class Intake:
    wanted: readers.Wanted
    example: str
    """Of what could be pasted."""
    link: Callable[..., Mapping[str, str]]
    """From the samples."""
    found: Callable[[readers.Observed], str]
    """In words."""

    def take(self, observed: readers.Observed) -> Taken:
        understood = f"{self.found(observed)}.{observed.remarks}"
        return Taken(self.link(*observed.samples), understood, observed.samples[0])

    def read(self, source: bytes | str, answers: readers.Answers = readers.NO_ANSWERS) -> Taken:
        return self.take(readers.read(source, self.wanted, answers))
