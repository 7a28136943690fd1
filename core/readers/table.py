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

from core.readers import words
from core.readers.notation import bare
from core.readers.outcomes import DataError, check_shape, quote

Cells = Any  # a pyarrow ChunkedArray of strings
Row = list[str]

HEAD_ROWS = 200
UNSAVED_FORMULA = "=formula"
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
        _, offsets, text = chunk.buffers()
        if len(chunk) and text is not None:
            # A slice shares its text with the headings above it, which must not count.
            own = np.frombuffer(offsets, np.int32)[[chunk.offset, chunk.offset + len(chunk)]]
            ends = pa.py_buffer(own)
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
    hidden: frozenset[int] = frozenset()
    place: str = "Row"
    """Or “Value”, where a list on one line has been turned into a column."""

    @property
    def height(self) -> int:
        return len(self.head) + (len(self.tail[0]) if self.tail else 0)

    def row(self, number: int) -> Row:
        """Rows and columns are numbered from 1, as users see them."""
        index = number - 1 - len(self.head)
        cells = self.head[number - 1] if index < 0 else [c[index].as_py() for c in self.tail]
        row = [cell.strip(words.PADDING) for cell in cells]
        while row and not row[-1]:
            row.pop()
        return row

    def column(self, number: int, first_row: int) -> Cells:
        head = as_cells([row[number - 1] if number <= len(row) else "" for row in self.head])
        inside = number <= len(self.tail)
        tail = self.tail[number - 1].chunks if inside else [pa.repeat("", self.height - len(head))]
        return pa.chunked_array([*head.chunks, *tail], pa.string())[first_row - 1 :]


@dataclass(frozen=True, eq=False)
class Column:
    """From the first row of data on. The cells of rows that are left out are empty."""

    cells: Cells
    number: int
    heading: str
    aliases: Sequence[str]
    """Its cells in all the rows of headings."""
    first_row: int
    place: str

    @cached_property
    def name(self) -> str:
        return words.name(self.heading)

    @property
    def title(self) -> str:
        return quote(self.heading) if self.heading else f"column {self.number}"

    @cached_property
    def sample(self) -> list[str]:
        """The first cells that are not missing."""
        found = [c for c in self.cells[:HEAD_ROWS].to_pylist() if not words.is_missing(c)]
        if found or len(self.cells) <= HEAD_ROWS:
            return found
        return [c for c in pc.unique(self.cells)[:HEAD_ROWS].to_pylist() if not words.is_missing(c)]

    @cached_property
    def labels(self) -> Counter[str]:
        labels = Counter[str]()
        for cell, times in Counter(self.sample).items():
            labels[words.label(cell)] += times
        return labels

    @cached_property
    def unit(self) -> str:
        """If most of its numbers have one."""
        units = Counter(map(words.unit_of, first := self.sample[:20])).most_common(1)
        return next((unit for unit, times in units if 2 * times > len(first)), "")

    def share(self, test: Callable[[str], object]) -> float:
        passed = sum(times for label, times in self.labels.items() if test(label))
        return passed / max(len(self.sample), 1)

    @cached_property
    def numbers(self) -> list[float]:
        """Those in the sample, read loosely: good for telling one column from another."""
        written = (bare(cell.strip(), ".") or bare(cell.strip(), ",") for cell in self.sample)
        return [float(number) for number in written if number]

    @cached_property
    def counts_up(self) -> bool:
        """Whether the column runs 1, 2, 3…, as row numbers do."""
        start, size = int(0 not in self.numbers[:1]), len(self.sample)
        return size > 2 and self.numbers == list(range(start, start + size))

    @cached_property
    def distinct(self) -> tuple[Cells, NDArray[np.integer]]:
        """The different cells in order of appearance, and which of them each row holds."""
        if len(self.cell(0)) == 1 and pc.min_max(pc.binary_length(self.cells)).as_py() == {
            "min": 1,
            "max": 1,
        }:
            # Flips and rolls are a byte each, which is ten times quicker to look up than to hash.
            letters = self.cells.combine_chunks()
            first = pc.unique(letters[:HEAD_ROWS])
            lookup = bytearray([255] * 256)
            for code, letter in enumerate(first.to_pylist()):
                lookup[ord(letter)] = code
            start = int(np.frombuffer(letters.buffers()[1], np.int32)[letters.offset])
            found = bytes(letters.buffers()[2][start : start + len(letters)]).translate(lookup)
            if 255 not in found:
                return pa.chunked_array([first]), np.frombuffer(found, np.uint8)
        chunks = pc.dictionary_encode(self.cells, memory_pool=POOL).chunks
        codes = np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
        return pa.chunked_array([chunks[-1].dictionary]), codes

    def cell(self, index: int) -> str:
        return str(self.cells[int(index)].as_py()).strip(words.PADDING)

    def where(self, index: int) -> str:
        return f"{self.place} {self.first_row + index}: "

    def fault(self, index: int, problem: str) -> DataError:
        if self.cell(index) == UNSAVED_FORMULA:
            problem = "has no stored value. Open the workbook in a spreadsheet program, and save it"
        error = DataError(f"{self.where(index)}{quote(self.cell(index))} {problem}.")
        error.rows = [self.first_row + index]
        return error

    def refuse(self, wrong: NDArray[np.bool_], problem: str) -> None:
        if wrong.any():
            raise self.fault(int(wrong.argmax()), problem)
