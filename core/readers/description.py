"""What a table means: which rows are headings, data or left out, and what each column is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.readers import words
from core.readers.outcomes import Answers, DataError, Question, ask, listing, quote, shorten
from core.readers.results import Role, Wanted
from core.readers.table import Column, Grid


@dataclass
class Description:
    """Reading fills it in. In doubt it notes a question, and goes on with the likeliest answer."""

    grid: Grid
    wanted: Wanted
    answers: Answers
    headings: list[int] = field(default_factory=list)
    first_row: int = 1
    left_out: set[int] = field(default_factory=set)
    columns: list[Column] = field(default_factory=list)
    roles: dict[Role, list[Column]] = field(default_factory=dict)
    doubts: list[Question] = field(default_factory=list)
    settled: list[tuple[Question, str]] = field(default_factory=list)
    """Which label is a success, and which is the control."""

    def column(self, role: Role) -> Column | None:
        return next(iter(self.roles.get(role, ())), None)

    @property
    def has_header(self) -> bool:
        return any(column.heading for column in self.columns)

    def said_of(self, row: int) -> str | None:
        return self.answers.get(f"row {row}")

    def leave_out(self, rows: Sequence[int]) -> None:
        self.left_out.update(rows)
        if inside := [row - self.first_row for row in rows if row >= self.first_row]:
            gone = np.zeros(self.grid.height - self.first_row + 1, bool)
            gone[inside] = True
            mask = pa.array(gone)
            self.columns = [replace(c, cells=pc.if_else(mask, "", c.cells)) for c in self.columns]

    def decide(self, name: str, message: str, choices: Mapping[str, str], row: int = 0) -> str:
        """The user's answer; or the first choice, for now."""
        try:
            return ask(self.answers, name, message, choices)
        except Question as question:
            question.rows = [row] * bool(row)
            self.doubts.append(question)
            return next(iter(choices))

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(words.plain(column.heading) for column in self.columns)

    def key(self, column: Column) -> str:
        """The answer that picks this column: its heading, or failing that its number."""
        unique = column.heading and self._namesakes[words.plain(column.heading)] == 1
        return column.heading if unique else str(column.number)

    def offered(self, columns: Sequence[Column]) -> dict[str, str]:
        def shown(column: Column) -> str:
            examples = "; ".join([*dict.fromkeys(map(str.strip, column.sample))][:3])
            return f"{shorten(column.heading) or column.title} ({shorten(examples, 30) or 'empty'})"

        return {self.key(column): shown(column) for column in columns[:30]}

    def named(self, answer: str, no_column: str) -> list[Column]:
        """The column with this heading or number; or none, for the answer `no_column`."""
        given = words.plain(answer)
        found = [c for c in self.columns if given in map(words.plain, c.aliases)]
        found = found or [column for column in self.columns if str(column.number) == given]
        if len(found) > 1:
            numbers = " or ".join(str(column.number) for column in found[:30])
            raise DataError(f"Several columns are named {quote(answer)}. Choose {numbers}.")
        if not found and given != no_column:
            known = listing(map(self.key, self.columns))
            raise DataError(f"There is no column {quote(answer)}. The columns are {known}.")
        return found
