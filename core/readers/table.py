"""Cells of text: as they lie in the source, and as named columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from . import words
from .outcomes import Answers, DataError, Question, check_shape, listing, quote, shorten

Cells = Any  # a pyarrow ChunkedArray of strings
Row = list[str]

HEAD_ROWS = 200
_BLOCK_CELLS = 100_000
# Arrow's own allocator keeps what it frees, so a server would go on holding an upload's memory.
POOL = pa.system_memory_pool()


def as_cells(texts: Sequence[str]) -> Cells:
    return pa.chunked_array([pa.array(texts, pa.string())])


def as_columns(rows: Iterable[Row]) -> list[Cells]:
    """Rows of any lengths, turned a block at a time, since Python's strings are large."""
    columns: list[list[Any]] = []
    heights: list[int] = []
    for block in _blocks(rows):
        check_shape(max(len(columns), *map(len, block)), sum(heights) + len(block))
        turned = list(zip_longest(*block, fillvalue=""))
        while len(columns) < len(turned):
            columns.append([pa.repeat("", height) for height in heights])
        for chunks, cells in zip_longest(columns, turned, fillvalue=[""] * len(block)):
            chunks.append(pa.array(cells, pa.string(), memory_pool=POOL))
        heights.append(len(block))
    return [pa.chunked_array(chunks) for chunks in columns]


def _blocks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    block: list[Row] = []
    size = 0
    for row in rows:
        block.append(row)
        size += len(row) + 1
        if size > _BLOCK_CELLS:
            yield block
            block, size = [], 0
    if block:
        yield block


def mentions(cells: Cells, pattern: str) -> bool:
    """A quick test on all the cells run together: if false, no cell holds the pattern."""
    for chunk in cells.chunks:
        if (text := chunk.buffers()[2]) is not None:
            ends = pa.py_buffer(np.array([0, text.size], np.int32))
            whole = pa.Array.from_buffers(pa.binary(), 1, [None, ends, text])
            if pc.match_substring_regex(whole, pattern)[0].as_py():
                return True
    return False


def first_match(cells: Cells, pattern: str) -> int | None:
    index: int = pc.index(pc.match_substring_regex(cells, pattern), True).as_py()
    return index if index >= 0 else None


@dataclass(frozen=True)
class Grid:
    """The first rows, where titles and headings are, and the rest column by column."""

    head: list[Row]
    tail: list[Cells] = field(default_factory=list)
    separator: str = "\t"
    sheet: str = ""


@dataclass(frozen=True, eq=False)
class Column:
    cells: Cells
    heading: str
    number: int
    first_row: int
    place: str = "Row"

    @property
    def name(self) -> str:
        return words.name(self.heading)

    @property
    def title(self) -> str:
        return quote(self.heading) if self.heading else f"column {self.number}"

    @cached_property
    def sample(self) -> list[str]:
        """The first cells that are not missing."""
        found = [c for c in self.cells[:HEAD_ROWS].to_pylist() if not words.is_missing(c)]
        if found:
            return found
        return [c for c in pc.unique(self.cells)[:HEAD_ROWS].to_pylist() if not words.is_missing(c)]

    def share(self, test: Callable[[str], object]) -> float:
        passed = sum(times for cell, times in Counter(self.sample).items() if test(cell))
        return passed / max(len(self.sample), 1)

    @property
    def counts_up(self) -> bool:
        """Whether the column runs 1, 2, 3…, as row numbers do."""
        start = 0 if self.sample[:1] == ["0"] else 1
        cells = [cell.strip() for cell in self.sample]
        return len(cells) > 2 and cells == [str(start + i) for i in range(len(cells))]

    @property
    def is_identifier(self) -> bool:
        return self.counts_up or words.IDENTIFIERS.fullmatch(self.name) is not None

    @cached_property
    def distinct(self) -> tuple[Cells, NDArray[np.int32]]:
        """The different cells in order of appearance, and which of them each row holds."""
        chunks = pc.dictionary_encode(self.cells, memory_pool=POOL).chunks
        codes = np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
        return pa.chunked_array([chunks[-1].dictionary]), codes

    def cell(self, index: int) -> str:
        return str(self.cells[int(index)].as_py()).strip(words.PADDING)

    def where(self, index: int) -> str:
        return f"{self.place} {self.first_row + index}: "

    def fault(self, index: int, problem: str) -> DataError:
        return DataError(f"{self.where(index)}{quote(self.cell(index))} {problem}.")

    def refuse(self, wrong: NDArray[np.bool_], problem: str) -> None:
        if wrong.any():
            raise self.fault(int(wrong.argmax()), problem)


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    separator: str = "\t"
    sheet: str = ""
    rows_above: int = 0

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)

    @property
    def has_header(self) -> bool:
        return any(column.heading for column in self.columns)

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(words.plain(column.heading) for column in self.columns)

    def key(self, column: Column) -> str:
        """The answer that picks this column: its heading, or failing that its number."""
        twins = self._namesakes[words.plain(column.heading)]
        return column.heading if column.heading and twins == 1 else str(column.number)

    def answered(self, answers: Answers, name: str) -> Column | None:
        given = words.plain(answers.get(name, ""))
        if not given:
            return None
        found = [column for column in self.columns if words.plain(column.heading) == given]
        found = found or [column for column in self.columns if str(column.number) == given]
        if len(found) > 1:
            numbers = " or ".join(str(column.number) for column in found)
            raise DataError(f"Several columns are named {found[0].title}. Choose {numbers}.")
        if not found:
            known = listing(map(self.key, self.columns))
            raise DataError(f"There is no column {quote(answers[name])}. The columns are {known}.")
        return found[0]

    def question(self, name: str, content: str, candidates: Sequence[Column]) -> Question:
        choices = {
            self.key(column): f"{shorten(column.heading) or column.title} "
            f"({shorten('; '.join(c.strip() for c in column.sample[:3]), 30) or 'empty'})"
            for column in candidates
        }
        return Question(f"Which column holds {content}: {listing(choices)}?", name, choices)

    def choose(
        self, answers: Answers, name: str, content: str, candidates: Sequence[Column]
    ) -> Column:
        """The column that the user named, or the only candidate; otherwise a question."""
        if column := self.answered(answers, name):
            return column
        if len(candidates) == 1:
            return candidates[0]
        raise self.question(name, content, candidates or self.columns)

    def count_left_out(self, missing: NDArray[np.bool_]) -> int:
        """How many of the rows that lack a value are more than empty rows."""
        if len(self.columns) == 1 or not missing.any():
            return int(missing.sum())
        rows = np.flatnonzero(missing)
        filled = np.zeros(len(rows), bool)
        for column in self.columns:
            filled |= pc.not_equal(
                pc.utf8_trim(column.cells.take(rows), words.PADDING), ""
            ).to_numpy()
        return int(filled.sum())
