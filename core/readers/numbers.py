"""A column of text as numbers, in one convention for decimals and thousands."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.readers import words
from core.readers.description import Description
from core.readers.notation import (
    DECIMAL_MARK,
    GROUP_MARK,
    GROUPING,
    MINUS_SIGNS,
    NUMBER,
    ask_meaning,
    bare,
)
from core.readers.outcomes import MAX_TOTAL
from core.readers.table import HEAD_ROWS, POOL, Cells, Column, first_match, mentions

Floats = NDArray[np.floating]

_LARGEST = 1e150  # larger numbers overflow when they are squared
_POINT_FOR_COMMA = bytes.maketrans(b",", b".")


def read_reals(table: Description, column: Column) -> Floats:
    """The number in each row; NaN where it is missing."""
    cells = _without_unit(column.cells, column.unit)
    mark = _decimal_mark(table, column, cells, whole=False)
    values, start = np.empty(len(cells)), 0
    for chunk in cells.chunks:
        values[start : start + len(chunk)] = _convert(pa.chunked_array([chunk]), mark)
        start += len(chunk)
    _refuse_unreadable(column, values)
    return values


def read_wholes(table: Description, column: Column, noun: str = "count") -> Floats:
    """The whole number from zero up in each of the column's `distinct` cells."""
    distinct, codes = column.distinct
    distinct = _without_unit(distinct, column.unit * (column.unit not in "%‰"))
    values = _convert(distinct, _decimal_mark(table, column, distinct, whole=True))
    if np.isinf(values).any():
        _refuse_unreadable(column, values[codes])
    for wrong, problem in (
        (values < 0, f"is negative, so it is not a {noun}"),
        (values > np.floor(values), f"is not a whole number, so it is not a {noun}"),
        (values > MAX_TOTAL, f"is past the limit of {MAX_TOTAL:,}"),
    ):
        if wrong.any():
            column.refuse(wrong[codes], problem)
    return values


def _without_unit(cells: Cells, unit: str) -> Cells:
    mark = re.escape(unit)
    return pc.replace_substring_regex(cells, rf"^\s*{mark}|{mark}\s*$", "") if unit else cells


def _refuse_unreadable(column: Column, values: Floats) -> None:
    if not (wrong := (values > _LARGEST) | (values < -_LARGEST)).any():
        return
    index = int(wrong.argmax())
    cell = column.cell(index)[:1000]
    numbers = [float(number) for mark in NUMBER if (number := bare(cell, mark))]
    if numbers and min(map(abs, numbers)) > _LARGEST:
        raise column.fault(index, "is too large")
    if numbers:
        raise column.fault(index, "uses points or commas differently from the other numbers")
    if column.unit and words.unit_of(cell) not in ("", column.unit):
        raise column.fault(index, f"is not in {column.unit}, as the other numbers are")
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
    if not mentions(cells, f"[{group}]"):
        with suppress(pa.ArrowInvalid):  # the quick way, for plain numbers
            return _cast(cells, mark)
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


def _decimal_mark(table: Description, column: Column, cells: Cells, whole: bool) -> str:
    has_comma = mentions(cells, ",")
    # A point is a decimal mark, except in counts and beside the semicolons of European files.
    if not has_comma and not ((whole or table.grid.separator == ";") and mentions(cells, r"\.")):
        return "."
    if mark := _evidence(cells[:HEAD_ROWS]) or _evidence(cells):
        return mark
    others = [other for other in table.columns if other is not column]
    if any(_evidence(other.cells[:HEAD_ROWS]) == "," for other in others):
        return ","
    if has_comma and (index := first_match(column.cells, r"^\D{0,3}\d+,\d{3}\D*$")) is not None:
        if whole and first_match(cells, r",0{0,2}[1-9]") is not None:
            return "."
        return _ask_mark(table, column, index, "comma")
    if (index := first_match(column.cells, r"^\D{0,3}\d+\.\d{3}\D*$")) is not None:
        return _ask_mark(table, column, index, "point")
    return "."


def _ask_mark(table: Description, column: Column, index: int, name: str) -> str:
    marks, cell = DECIMAL_MARK[name], column.cell(index)
    return marks[ask_meaning(table.answers, name, cell, list(marks), column.where(index))]
