"""A column of text as numbers, in one convention for decimals and thousands."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from . import words
from .notation import (
    DECIMAL_MARK,
    GROUP_MARK,
    GROUPING,
    MINUS_SIGNS,
    NUMBER,
    ask_meaning,
    bare,
    fold,
)
from .outcomes import MAX_TOTAL, Answers, DataError
from .table import HEAD_ROWS, POOL, Cells, Column, Table, first_match, mentions

Floats = NDArray[np.float64]

_POINT_FOR_COMMA = bytes.maketrans(b",", b".")


def read_measurements(table: Table, column: Column, answers: Answers) -> Floats:
    """The number in each row; NaN where it is missing."""
    mark = _decimal_mark(table, column, column.cells, answers, whole=False)
    values = np.empty(len(column.cells))
    start = 0
    for chunk in column.cells.chunks:
        values[start : start + len(chunk)] = _convert(pa.chunked_array([chunk]), mark)
        start += len(chunk)
    _refuse_unreadable(column, values)
    return values


def read_wholes(table: Table, column: Column, answers: Answers, noun: str = "count") -> Floats:
    """The whole number from zero up in each row; NaN where it is missing."""
    distinct, codes = column.distinct
    values = _convert(distinct, _decimal_mark(table, column, distinct, answers, whole=True))
    if np.isinf(values).any():
        _refuse_unreadable(column, values[codes])
    for wrong, problem in (
        (values < 0, f"is negative, so it is not a {noun}"),
        (values > np.floor(values), f"is not a whole number, so it is not a {noun}"),
        (values > MAX_TOTAL, f"is past the limit of {MAX_TOTAL:,}"),
    ):
        if wrong.any():
            column.refuse(wrong[codes], problem)
    return values[codes]


def count_rows(rows: NDArray[np.bool_], times: Floats | None = None) -> int:
    """How many rows are marked; with `times`, each stands for that many observations."""
    return int(np.count_nonzero(rows) if times is None else np.nansum(times[rows]))


def check_total(total: float, noun: str) -> int:
    if total > MAX_TOTAL:
        raise DataError(f"The {noun} add up to {total:,.0f}, past the limit of {MAX_TOTAL:,}.")
    return int(total)


def _refuse_unreadable(column: Column, values: Floats) -> None:
    if not (wrong := np.isinf(values)).any():
        return
    index = int(wrong.argmax())
    cell = fold(column.cell(index)[:1000]).lower()
    if re.fullmatch(r"[-+]?([\d.]+e\+?\d{3,}|\d{300,})", cell):
        raise column.fault(index, "is too large")
    if any(bare(cell, mark) for mark in NUMBER):
        raise column.fault(index, "uses points or commas differently from the other numbers")
    raise column.fault(index, "is not a number")


def _tidy(cells: Cells) -> Cells:
    """Trimmed, and folded as `notation.fold` does it, but a column at a time."""
    cells = pc.utf8_trim(cells, words.PADDING, memory_pool=POOL)
    if mentions(cells, r"[^\x00-\x7f]"):
        # No number holds these. Powers would fold into digits, and accents are slow to fold.
        cells = pc.replace_substring_regex(cells, r"(?s)^.*[\p{No}\p{M}\p{Lo}\p{So}].*", "?")
        cells = pc.replace_substring_regex(
            pc.utf8_normalize(cells, "NFKC"), f"[{MINUS_SIGNS}]", "-"
        )
    return cells


def _convert(cells: Cells, mark: str) -> Floats:
    """NaN for a missing cell, infinity for an unreadable one."""
    group, pattern = GROUP_MARK[mark], NUMBER[mark]
    if not mentions(cells, rf"[^-+\deE{mark}]"):
        try:
            return _cast(cells, mark)
        except pa.ArrowInvalid:
            pass
    cells = _tidy(cells)
    readable = pc.match_substring_regex(cells, f"^(?:{pattern})$")
    missing = pc.is_in(pc.ascii_lower(cells), pa.array(sorted(words.MISSING)))
    cells = pc.if_else(readable, cells, pc.if_else(missing, "nan", "inf"))
    if mentions(cells, f"[{group} '\\x80-\\xff]"):
        cells = pc.replace_substring_regex(cells, f"[{group}{GROUPING}]", "")
    return _cast(cells, mark)


def _cast(cells: Cells, mark: str) -> Floats:
    if mark == ",":
        cells = pa.chunked_array(map(_commas_to_points, cells.chunks), pa.string())
    values: Floats = pc.cast(cells, pa.float64(), memory_pool=POOL).to_numpy()
    return values


def _commas_to_points(chunk: Cells) -> Cells:
    """Byte by byte, which is several times quicker than Arrow's replace_substring."""
    validity, offsets, text = chunk.buffers()
    buffers = [validity, offsets, pa.py_buffer(bytes(text or b"").translate(_POINT_FOR_COMMA))]
    return pa.Array.from_buffers(pa.string(), len(chunk), buffers, offset=chunk.offset)


def _evidence(cells: Cells) -> str:
    """The decimal mark that most cells with only one reading use, if there are any."""
    cells = _tidy(cells)
    point, comma = (
        pc.match_substring_regex(cells, f"^(?:{NUMBER[mark]})$").to_numpy() for mark in ".,"
    )
    points, commas = (point & ~comma).sum(), (comma & ~point).sum()
    return "," if commas > points else "." if points else ""


def _decimal_mark(table: Table, column: Column, cells: Cells, answers: Answers, whole: bool) -> str:
    has_comma = mentions(cells, ",")
    # A point is a decimal mark, except in counts and beside the semicolons of European files.
    if not has_comma and not ((whole or table.separator == ";") and mentions(cells, r"\.")):
        return "."
    if mark := _evidence(cells[:HEAD_ROWS]) or _evidence(cells):
        return mark
    others = [other for other in table.columns if other is not column]
    if any(_evidence(other.cells[:HEAD_ROWS]) == "," for other in others):
        return ","
    if has_comma and (index := first_match(column.cells, r"^\D{0,3}\d+,\d{3}\D?$")) is not None:
        if whole and first_match(cells, r",0{0,2}[1-9]") is not None:
            return "."
        return _ask_mark(column, index, "comma", answers)
    if (index := first_match(column.cells, r"^\D{0,3}\d+\.\d{3}\D?$")) is not None:
        return _ask_mark(column, index, "point", answers)
    return "."


def _ask_mark(column: Column, index: int, name: str, answers: Answers) -> str:
    marks = DECIMAL_MARK[name]
    return marks[ask_meaning(answers, name, column.cell(index), list(marks), column.where(index))]
