"""What a read ends in: a reading, a question or a message."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Kind = Literal["coin", "die", "counts", "measurement", "ab"]
Answers = Mapping[str, str]

MAX_BYTES = 25 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 1_000_000
MAX_TOTAL = 10**9
MAX_VALUES = 200

QUESTIONS: Mapping[str, str] = {
    "column": "the column that holds the observations, by name or number",
    "sheet": "the sheet of the workbook that holds the data",
    "comma": "what a comma between digits means: decimal, thousands or separator",
    "point": "what the point in a number such as 1.234 means: decimal or thousands",
    "header": "whether the first row is a heading: yes or no",
    "arm": "A/B: the column that says which arm a row belongs to",
    "visitors": "A/B with a row per arm: the column that holds the number of visitors",
    "control": "A/B: the name of the arm that is the control",
}


@dataclass(frozen=True)
class Reading:
    """Sufficient statistics as link parameters, and a sentence that says what was read."""

    link: dict[str, str]
    understood: str
    values: tuple[float, ...] | None = None


class DataError(ValueError):
    """The data cannot be used; the message names the cause."""


class Question(DataError):
    """The data can be read in several ways: read again with one of `choices` as answers[name]."""

    def __init__(self, message: str, name: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.name = name
        self.choices = dict(choices)
