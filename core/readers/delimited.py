"""Text, typed or from a file, cut into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.csv

from .outcomes import MAX_CELLS, MAX_ROWS, Answers, DataError, Kind, quote, too_many_rows
from .separators import GAPS, ONE_COLUMN, SPACES, find_separator
from .table import HEAD_ROWS, POOL, Cells, Grid, Row, as_cells

# In order of preference: almost any bytes are valid Windows-1252.
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FENCE = re.compile(r"\s*```\w*(.*)```\s*", re.DOTALL)
_RUN = re.compile(r"\s*+(?:([^\r\n,;\t]*)[\r\n:]\s*+)??([HTht][HTht\s,;]*+)")
_LIST = re.compile(
    r"\s*(?:[\w.]+ *(?:<-|=) *)?(?:c\(|(?:np\.|numpy\.)?array\(\[|[\[({])"
    r"([^()\[\]{}]*)(?:\]\)|[\])}]);?\s*"
)


def read_grid(source: bytes | str, kind: Kind, answers: Answers) -> Grid:
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if "\0" in text:
        raise _not_text()
    if _count_lines(text) > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if fenced := _FENCE.fullmatch(text):
        text = fenced[1]
    try:
        if listed := _LIST.fullmatch(text):
            return _read_list(listed[1], kind, answers)
        if kind == "coin" and (run := _read_run(text)):
            return run
        return _split(text, kind, answers)
    except (csv.Error, pa.ArrowInvalid, UnicodeEncodeError):
        raise DataError(
            "The text cannot be split into cells: look for an unclosed quotation mark, "
            "a very long cell or a broken character."
        ) from None


def _decode(data: bytes) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=np.inf)
    if not matches:
        raise _not_text()
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))


def _count_lines(text: str) -> int:
    characters = np.frombuffer(text.encode(errors="replace"), np.uint8)
    return int(np.count_nonzero(characters == ord("\n" if "\n" in text else "\r")))


def _not_text() -> DataError:
    return DataError(
        "This file is neither an xlsx workbook nor text in a known encoding. "
        "Save it as “CSV UTF-8” or xlsx."
    )


def _read_list(items: str, kind: Kind, answers: Answers) -> Grid:
    """The inside of `c(…)` or `[…]`, where a bare comma separates, as in R and Python."""
    items = " ".join(re.sub(r"(?<=\d)L\b", "", items).replace("None", "NA").split())
    if "," in items and ";" not in items and not re.search(r"\d,\d+, ", items):
        return Grid([_parse_row(items, ",")], separator=",")
    return _split(items, kind, answers)


def _read_run(text: str) -> Grid | None:
    """Flips written without separators, such as `HTHH TTHT`, perhaps under a heading."""
    run = _RUN.fullmatch(text[:999])
    if not run:
        return None
    lines = run[2].strip().splitlines()
    # One "HH" in a column of single letters is a slip, not two flips.
    if 2 * sum(bool(re.search(r"(?i)[HT] ?[HT]", line)) for line in lines) < len(lines):
        return None
    if not re.fullmatch(r"[HTht\s,;]*+", flips := text[run.start(2) :]):
        return None
    flips = re.sub(r"[\s,;]+", "", flips)
    if len(flips) > MAX_ROWS:
        raise too_many_rows()
    return Grid([[run[1] or ""], list(flips)], separator=SPACES)


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _parse_row(line: str, delimiter: str) -> Row:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _split(text: str, kind: Kind, answers: Answers) -> Grid:
    if declared := re.match(r'"?sep=([,;|\t])"?(?=[\r\n])', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        filled = (line.rstrip("\r\n") for line in _lines(text) if line.strip())
        separator = find_separator(list(islice(filled, HEAD_ROWS)), kind, answers)
    delimiter = separator
    if separator in (ONE_COLUMN, SPACES) and (";" in text or "," in text):
        text = re.sub(r"([\r\n])[,;]+(?![^\r\n])", r"\1", text)
    if separator in GAPS:
        text, delimiter = _tabulate(text, separator), "\t"
    if '"' in text and text.count('"') % 2:
        _refuse_open_quote(text, delimiter)

    head: list[Row] = []
    lines, filled_rows = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True), 0
    for row in lines:
        head.append(row)
        filled_rows += any(row)
        if filled_rows == HEAD_ROWS:
            break
    start = sum(len(line.encode()) for line in islice(_lines(text), lines.line_num))
    rest = pa.py_buffer(text.encode())[start:]
    if not rest.size:
        return Grid(head, separator=separator)
    width = Counter(len(row) for row in head if row).most_common(1)[0][0]
    return Grid(head, _read_tail(rest, delimiter, width, quoted='"' in text), separator)


def _tabulate(text: str, separator: str) -> str:
    """Put one tab in place of each gap between values."""
    text = re.sub(r"(?<![^\r\n])[ \t]+", "", text)
    gap = GAPS[separator]
    if '"' not in text:
        return re.sub(gap, "\t", text)
    return re.sub(rf'("[^"]*")|{gap}', lambda found: found[1] or "\t", text)


def _refuse_open_quote(text: str, delimiter: str) -> None:
    """An unclosed quotation mark would swallow the rows after it."""
    rows = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(rows, 1):
        for cell in row:
            if re.search(r"[\r\n]", cell):
                raise DataError(f"Row {number}: the quotation mark at {quote(cell)} is not closed.")


def _read_tail(data: Any, delimiter: str, width: int, *, quoted: bool) -> list[Cells]:
    uneven: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(number) for number in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=quoted,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
        memory_pool=POOL,
    )
    if not uneven:
        return list(table.columns)
    return _put_back(table, {index: _parse_row(x, delimiter) for index, x in uneven.items()})


def _put_back(table: Any, uneven: dict[int, Row]) -> list[Cells]:
    """Return shorter and longer rows, which Arrow will not read, to their places."""
    height = table.num_rows + len(uneven)
    width = max(table.num_columns, *map(len, uneven.values()))
    if width > table.num_columns and width * height > MAX_CELLS:
        raise DataError(f"One row has {width:,} cells where the others have {table.num_columns}.")
    moved = np.zeros(height, bool)
    moved[list(uneven)] = True
    order = np.empty(height, np.int32)
    order[~moved] = np.arange(table.num_rows, dtype=np.int32)
    order[moved] = np.arange(table.num_rows, height, dtype=np.int32)
    columns = []
    for number in range(width):
        if number < table.num_columns:
            even = table.column(number)
        else:
            even = pa.chunked_array([pa.repeat("", table.num_rows)])
        extra = as_cells([row[number] if number < len(row) else "" for row in uneven.values()])
        columns.append(pa.chunked_array([*even.chunks, *extra.chunks]).take(order))
    return columns
