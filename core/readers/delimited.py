"""Text, typed or from a file, cut into cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.csv

from core.readers.outcomes import (
    MAX_COLUMNS,
    MAX_ROWS,
    Answers,
    DataError,
    check_shape,
    quote,
    too_many_rows,
)
from core.readers.results import Wanted
from core.readers.separators import GAPS, ONE_COLUMN, SPACES, find_separator
from core.readers.table import HEAD_ROWS, POOL, Cells, Grid, Row, as_columns

# In order of preference. Almost any bytes are valid Windows-1252, and all but UTF-16 agree with it
# on digits and separators.
_ENCODINGS = ["utf_16", "utf_8", "cp1252", "cp932", "gb18030", "cp1251"]
_CONSOLE = re.compile(r"(?m)^ *\[\d+\] |^Levels: .*")  # as R prints a vector
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_SOME_LINES = re.compile(r".{1,100000}+[^\r\n]*+", re.DOTALL)
_MOST_REPLACED = 2 * MAX_ROWS + 100_000
"""More than a line of quoted values needs, if it is within the limit."""
_FENCE = re.compile(r"\s*+```(?:[a-z]\w*+(?=[\r\n]))?(.*)```\s*+", re.DOTALL)
_RUN = re.compile(r"\s*+(?:([^\r\n,;\t]*)[\r\n:]\s*+)??([HTht][HTht\s,;]*+)")
_LIST = re.compile(
    r"\s*+(?:[\w.]++ *+(?:<-|=) *+)?(?:c\(|(?:np\.|numpy\.)?array\(\[|[\[({])"
    r"([^()\[\]{}]*+)(?:\]\)|[\])}]);?\s*"
)


def read_grid(source: bytes | str, wanted: Wanted, answers: Answers) -> Grid:
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if "\0" in text:
        raise _not_text()
    try:
        lines = _count_lines(text)
        if lines > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
        if fenced := _FENCE.fullmatch(text):
            text = fenced[1]
        if text[:20].lstrip().startswith("[1] "):
            return _read_list(_CONSOLE.sub(" ", text), wanted, answers)
        if listed := _LIST.fullmatch(text):
            return _read_list(listed[1], wanted, answers)
        if "h" in wanted.sides and (run := _read_run(text)):
            return run
        return _split(text, lines, wanted, answers)
    except (csv.Error, pa.ArrowInvalid, UnicodeEncodeError):
        raise DataError(
            "The text cannot be split into cells: look for an unclosed quotation mark, "
            "a very long cell or a broken character."
        ) from None


def _decode(data: bytes) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=np.inf)
    if not matches:
        raise _not_text()
    return str(min(matches, key=lambda m: min(map(_ENCODINGS.index, m.could_be_from_charset))))


def _count_lines(text: str) -> int:
    characters = np.frombuffer(text.encode(), np.uint8)
    ends = (np.count_nonzero(characters == ord(end)) for end in "\r\n" if end in text)
    return int(max(ends, default=0))


def _not_text() -> DataError:
    return DataError(
        "This file is neither a workbook nor text in a known encoding. "
        "Save it as “CSV UTF-8” or xlsx."
    )


def _read_list(items: str, wanted: Wanted, answers: Answers) -> Grid:
    """The inside of `c(…)` or `[…]`, where a bare comma separates, as in R and Python."""
    _check_row(items, ",")
    items = _replace(items, (r"(?<=\d)L\b", ""), ("None", "NA"), (r"\s+", " ")).strip()
    if "," in items and ";" not in items and not re.search(r"\d,\d+, ", items):
        return Grid(list(_rows([items], ",")), separator=",")
    return _split(items, 1, wanted, answers)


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
    if sum(map(flips.count, "HTht")) > MAX_ROWS:
        raise too_many_rows()
    return Grid([[run[1] or ""], re.findall("[HTht]", flips)], separator=SPACES)


def _lines(text: str, start: int = 0) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text, start))


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    checked = (_check_row(line, delimiter) for line in lines)
    return csv.reader(checked, delimiter=delimiter, skipinitialspace=True)


def _check_row(line: str, delimiter: str) -> str:
    """Before a line is cut up, since its cells take twenty times its room."""
    if len(line) > MAX_ROWS and line.count(delimiter) > MAX_ROWS + 1:
        raise too_many_rows()
    return line


def _replace(text: str, *steps: tuple[str, str | Callable[[re.Match[str]], str]]) -> str:
    """`re.sub` for each step, some lines at a time, since it holds every piece that it cuts."""
    done = []
    for found in _SOME_LINES.finditer(text):
        lines = found[0]
        for pattern, new in steps:
            lines, count = re.subn(pattern, new, lines, count=_MOST_REPLACED)
            if count == _MOST_REPLACED:
                raise too_many_rows()
        done.append(lines)
    return "".join(done)


def _split(text: str, height: int, wanted: Wanted, answers: Answers) -> Grid:
    if declared := re.match(r'"?sep=([,;|\t])"?(?=[\r\n])', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        filled = (line.rstrip("\r\n") for line in _lines(text) if line.strip())
        separator = find_separator(list(islice(filled, HEAD_ROWS)), wanted, answers)
    delimiter = separator
    if separator in (ONE_COLUMN, SPACES) and (";" in text or "," in text):
        text = re.sub(r"([\r\n])[,;]+(?![^\r\n])", r"\1", text)
    if separator in GAPS:
        text, delimiter = _tabulate(text, separator), "\t"
    if '"' in text and text.count('"') % 2:
        _refuse_open_quote(text, delimiter)

    lines = _LINE.finditer(text)
    head = _read_head(_rows((line[0] for line in lines), delimiter))
    following = next(lines, None)
    if not following:
        return Grid(head, separator=separator)
    width = Counter(len(row) for row in head if row).most_common(1)[0][0]
    check_shape(width, height)
    return Grid(head, _read_tail(text, following.start(), delimiter, width), separator)


def _tabulate(text: str, separator: str) -> str:
    """Put one tab in place of each gap between values."""
    indent, gap = (r"(?<![^\r\n])[ \t]+", ""), GAPS[separator]
    if '"' not in text:
        return _replace(text, indent, (gap, "\t"))
    return _replace(text, indent, (rf'("[^"]*+")|{gap}', lambda found: found[1] or "\t"))


def _refuse_open_quote(text: str, delimiter: str) -> None:
    """An unclosed quotation mark would swallow the rows after it."""
    for number, row in enumerate(_rows(_lines(text), delimiter), 1):
        if re.search(r"[\r\n]", "".join(row)):
            cell = next(cell for cell in row if re.search(r"[\r\n]", cell))
            raise DataError(f"Row {number}: the quotation mark at {quote(cell)} is not closed.")


def _read_head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    filled_rows = cells = 0
    for row in rows:
        filled = len(row) - row.count("")
        head.append(row if filled else [])
        filled_rows, cells = filled_rows + bool(filled), cells + filled
        if cells > MAX_ROWS + HEAD_ROWS * MAX_COLUMNS:  # too many for a list or for a table
            check_shape(max(map(len, head)), len(head))
        if filled_rows == HEAD_ROWS:
            break
    return head


def _read_tail(text: str, start: int, delimiter: str, width: int) -> list[Cells]:
    """The text from `start` on. Arrow is many times quicker, but takes only rows of one width."""
    names = [str(number) for number in range(width)]
    block = max(2**20, width * 2**13)  # Arrow reserves room for every column in every block
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(text.encode())[len(text[:start].encode()) :]),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=block),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values='"' in text, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
            memory_pool=POOL,
        )
    except pa.ArrowInvalid:
        return as_columns(row or [""] for row in _rows(_lines(text, start), delimiter))
    return list(table.columns)
