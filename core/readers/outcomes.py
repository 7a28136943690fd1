"""The reader's limits, questions and messages."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

Answers = Mapping[str, str]
"""By the names in `QUESTIONS`; also `row 9`: keep or leave-out, and `role 2`: a role or unused."""
NO_ANSWERS: Answers = MappingProxyType({})

MAX_BYTES = 25 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
MAX_WORKBOOK_CELLS = 2_500_000
MAX_SHEETS = 250
MAX_VALUES = 200

QUESTIONS: Mapping[str, str] = {
    "column": "the column that holds the observations, by name or number",
    "sheet": "the sheet of the workbook that holds the data",
    "comma": "what a comma between digits means: decimal, thousands or separator",
    "point": "what the point in a number such as 1.234 means: decimal or thousands",
    "space": "what the space in a number such as 1 234 means: thousands or separator",
    "header": "whether a row that could be a heading or data is a heading: yes or no",
    "count": "the column that says how many observations each row stands for, or none",
    "visitors": "the column that holds the number of trials, beside that of successes",
    "failures": "the column that holds the number of failures, beside that of successes",
    "rows": "what a row with 1 or 0 and a number of trials stands for: visitor or totals",
    "success": "the label that marks a success",
    "across": "whether the table runs across the page, not down: yes or no",
    "hidden": "what to do with a workbook's hidden rows: keep or leave-out",
    "arm": "A/B: the column that says which arm a row belongs to, or headings for a column each",
    "control": "A/B: the name of the arm that is the control",
}


class DataError(ValueError):
    """The data cannot be used; the message names the cause."""

    rows: Sequence[int] = ()
    """The numbers of those that it is about."""


class Question(DataError):
    """The data can be read in several ways: read again with the answers for one of `choices`."""

    def __init__(self, message: str, name: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.name, self.choices = name, dict(choices)
        self.answers: dict[str, Answers] = {choice: {name: choice} for choice in choices}

    @property
    def offers(self) -> list[tuple[str, Answers]]:
        """Each choice's label, and its answers."""
        return [(label, self.answers[choice]) for choice, label in self.choices.items()]

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can be pickled: an exception is otherwise rebuilt from its message alone."""
        return type(self), (str(self), self.name, self.choices), vars(self)


def ask(answers: Answers, name: str, message: str, choices: Mapping[str, str]) -> str:
    """The choice that the user has made, in any letter case; or else the question."""
    given = answers.get(name)
    if given is not None and given in choices:
        return given
    if not given:
        raise Question(message, name, choices)
    for choice in choices:
        if choice.casefold() == given.strip().casefold():
            return choice
    raise DataError(f"For {name}, {quote(given)} is not one of {listing(choices)}.")


def too_many_rows() -> DataError:
    return DataError(f"There are more than {MAX_ROWS:,} rows, which is the limit.")


def check_shape(width: int, height: int) -> None:
    """A table is held as a rectangle, in which short rows take as much room as the longest."""
    if width > MAX_COLUMNS:
        raise DataError(f"There are more than {MAX_COLUMNS:,} columns, which is the limit.")
    if width * height > MAX_CELLS:
        raise DataError(
            f"There are more than {MAX_CELLS:,} cells, which is the limit. "
            f"Every row counts as wide as the widest, which has {width:,}."
        )


def shorten(text: str, length: int = 40) -> str:
    text = " ".join(text[: 10 * length].split())
    text = "".join(letter for letter in text if letter.isprintable())
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"


def listing(names: Iterable[str]) -> str:
    quoted = [quote(name) for name in names]
    return ", ".join(quoted[:30]) + (", …" if len(quoted) > 30 else "")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
