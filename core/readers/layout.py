"""Where the table lies among titles, headings and empty rows."""

import re

import pyarrow as pa

from . import words
from .outcomes import (
    MAX_ROWS,
    Answers,
    DataError,
    Kind,
    ask,
    check_shape,
    quote,
    too_many_rows,
)
from .separators import GAPS
from .table import Cells, Column, Grid, Row, Table, as_cells, first_match

_FAMILIES = (
    {"heads", "tails", "head", "tail"},
    {"y", "n", "yes", "no"},
    {"success", "failure"},
    {"converted", "not converted"},
)


def find_table(grid: Grid, kind: Kind, answers: Answers) -> Table:
    if max(map(len, grid.head), default=0) > MAX_ROWS + 1:
        raise too_many_rows()
    rows = {index: row for index, cells in enumerate(grid.head) if (row := _trim(cells))}
    if not rows:
        raise DataError("There is no data.")
    first = next(iter(rows.values()))
    if len(rows) == 1 and not grid.tail and not any(_is_datum(cell, kind) for cell in first):
        raise DataError(f"There is no data, only the words {quote(', '.join(_filled(first)))}.")
    if kind != "ab" and not grid.tail and (listed := _as_list(rows, grid, kind)):
        return listed
    height = len(grid.head) + (len(grid.tail[0]) if grid.tail else 0)
    check_shape(max(len(grid.tail), *map(len, rows.values())), height)

    header, start = _find_header(rows, grid.separator, kind, answers)
    start = next((index for index in rows if index >= start), start)
    headings = rows[header] if header is not None else []
    columns = [
        Column(cells, headings[i] if i < len(headings) else "", i + 1, start + 1)
        for i, cells in enumerate(_body(grid, start))
    ]
    columns = [column for column in columns if column.heading or column.sample]
    if not any(column.sample for column in columns):
        raise DataError(f"There is no data under {quote(' '.join(headings))}.")
    if len(columns[0].cells) > MAX_ROWS:
        raise too_many_rows()
    if headings and grid.separator in (",", *GAPS):
        _refuse_overflow(columns, len(headings))
    above = sum(index < start and index != header for index in rows)
    return Table(columns, grid.separator, grid.sheet, above)


def _trim(cells: Row) -> Row:
    row = [cell.strip(words.PADDING) for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def _is_datum(cell: str, kind: Kind) -> bool:
    """Whether the cell is an observation, however damaged, or the gap where one is missing."""
    if words.is_value(cell, kind):
        return words.plain(cell) != "converted"
    return words.is_damaged(cell) or (bool(cell) and words.is_missing(cell))


def _is_units(row: Row) -> bool:
    return all(words.UNITS.fullmatch(words.plain(cell)) for cell in _filled(row))


def _as_list(rows: dict[int, Row], grid: Grid, kind: Kind) -> Table | None:
    """One row of values, perhaps with a label before it or a title above, read as a column."""
    *above, row = rows.values()
    if len(_filled(row)) < 2 or any(words.is_value(cell, kind) for r in above for cell in r):
        return None
    if above and len(_filled(above[-1])) > 1:
        fits = len(above[-1]) == len(row) or grid.separator not in GAPS
        named = not all(words.is_value(cell, kind) for cell in row) or len(row) <= 3
        if fits and (named or grid.separator not in GAPS):
            return None
    heading = " ".join(_filled(above[-1])) if above else ""
    row = row[next(index for index, cell in enumerate(row) if cell) :]
    is_word = not (words.is_value(row[0], kind) or words.is_damaged(row[0]))
    labelled = row[0].endswith(":") or grid.separator == "\t"
    if is_word and labelled and not words.is_missing(row[0]):
        heading, row = row[0].rstrip(":"), row[1:]
    column = Column(as_cells(row), heading, 1, 1, place="Value")
    return Table([column], grid.separator, grid.sheet, max(len(above) - 1, 0))


def _find_header(
    rows: dict[int, Row], separator: str, kind: Kind, answers: Answers
) -> tuple[int | None, int]:
    """The index of the row of headings, if there is one, and of the first row of data."""
    rows = _without_details(rows, kind)
    indices = list(rows)
    later = [rows[index] for index in indices[len(indices) // 2 :]]
    valued = [i for i in range(max(map(len, later))) if _holds_values(later, i, kind)]
    start = next((i for i in indices if _is_data(rows[i], later, valued, kind)), None)
    if start is None:
        top = indices[0]
        is_data = len(indices) == 1 or any(_is_datum(cell, kind) for cell in rows[top])
        return (None, top) if is_data else (top, top + 1)
    above = [index for index in indices if index < start]
    width = max(len(rows[index]) for index in indices if index >= start)

    def is_title(row: Row) -> bool:
        if separator in GAPS and len(row) != width:
            return True
        return len(row) == 1 and any(position > 0 for position in valued)

    def is_heading(index: int) -> bool:
        message = f"Is row {index + 1} ({quote(', '.join(rows[index]))}) a heading or data?"
        choices = {"yes": "A heading", "no": "Data"}
        return ask(answers, "header", message, choices) == "yes"

    # Straight under a full row of headings, a lone label is a row whose value is missing.
    labelled = start
    while separator not in GAPS and labelled - 1 in rows and is_title(rows[labelled - 1]):
        labelled -= 1
    if labelled < start and len(_filled(rows.get(labelled - 1, []))) == width:
        start, above = labelled, [index for index in above if index < labelled]

    if not above or is_title(rows[above[-1]]):
        below = [rows[index] for index in indices if index > start]
        doubt = below and _may_be_heading(rows[start], below, valued, kind)
        if (doubt or answers.get("header")) and is_heading(start):
            return start, start + 1
        return None, start

    header = above[-1]
    if not above[:-1] and _is_spelled_out(rows[header], rows[start]) and not is_heading(header):
        return None, header
    if len(above) > 1 and not is_title(upper := rows[above[-2]]):
        lower = rows[header]
        if _is_units(lower):
            return above[-2], header + 1
        if _could_head(upper, lower, adjacent=above[-2] == header - 1):
            named = words.plain(answers.get("column", "")) in map(words.plain, _filled(lower))
            if not named and not is_heading(header):
                return above[-2], above[-2] + 1
    return header, header + 1


def _without_details(rows: dict[int, Row], kind: Kind) -> dict[int, Row]:
    """Drop what stands above the headings and holds numbers: `# 10 rows`, `Exported:, 2024`."""

    def has_values(row: Row) -> bool:
        return any(words.is_value(cell, kind) for cell in row)

    previous: Row = []
    start = loose = 0
    for index, row in rows.items():
        if len(_filled(row)) > 1 and not has_values(row) and index - 1 not in rows:
            start = index
        elif re.match(r"# |#$|.*:$", row[0]) and (has_values(row) or row[0].startswith("# ")):
            if not loose and not (len(previous) > 1 and row[0].endswith(":")):
                start = index + 1
        elif has_values(row):
            loose += 1
            if loose > 2 or len(previous) > 1 or words.is_value(row[0], kind) or not row[0]:
                break
        previous = [] if has_values(row) or row[0].endswith(":") else _filled(row)
    kept = {index: row for index, row in rows.items() if index >= start}
    return kept if any(map(has_values, kept.values())) else rows


def _holds_values(rows: list[Row], position: int, kind: Kind) -> bool:
    cells = [row[position] for row in rows if position < len(row)]
    cells = [cell for cell in cells if not words.is_missing(cell)]
    return bool(cells) and 2 * sum(words.is_value(cell, kind) for cell in cells) >= len(cells)


def _is_data(row: Row, later: list[Row], valued: list[int], kind: Kind) -> bool:
    cells = {position: row[position] for position in valued if position < len(row)}
    for position, cell in cells.items():
        below = [other[position] for other in later if position < len(other)]
        if words.is_value(cell, kind) and not _names_outcomes(cell, below):
            return True
    if _is_units(row) and (len(_filled(row)) > 1 or "---" in row[-1]):
        return False
    return any(cells.values()) and all(
        words.is_damaged(cell) or words.is_missing(cell) for cell in cells.values()
    )


def _names_outcomes(cell: str, below: Row) -> bool:
    """`heads`, `n` and `converted` are outcomes among their like, and headings over 1 and 0."""
    for family in _FAMILIES:
        if words.plain(cell) in family:
            return not any(words.plain(other) in family for other in below)
    return False


def _may_be_heading(row: Row, below: list[Row], valued: list[int], kind: Kind) -> bool:
    """A first row such as `day, 2023, 2024`, or the `, 0` that pandas writes."""
    if len(row) < 2:
        return False
    if any(words.IDENTIFIERS.fullmatch(words.name(c)) for c in row if not words.is_value(c, kind)):
        return True
    return 0 in valued and not words.is_value(row[0], kind) and all(r[0] for r in below)


def _is_spelled_out(row: Row, following: Row) -> bool:
    """`Heads` above `H` and `T` may be the heading or the first flip."""
    return all(len(r) == 1 and words.plain(r[0]) in words.SIDES for r in (row, following))


def _could_head(upper: Row, lower: Row, *, adjacent: bool) -> bool:
    """Whether `upper` may be the headings, and `lower` a first row of data with a word in it."""
    if not adjacent or _filled(upper)[0].startswith("# "):
        return False
    if len(set(_filled(upper))) < len(_filled(lower)):
        return False
    if any(words.OBSERVATIONS.fullmatch(words.name(cell)) for cell in lower):
        return False
    name, *more = _filled(upper)
    # Several words are a title, unless they name a quantity.
    is_title = " " in name and not re.search(r"(?i)^(number|no\.) of |[)\]]$", name)
    return bool(more) or not is_title or any(map(str.isdigit, lower[-1]))


def _body(grid: Grid, start: int) -> list[Cells]:
    rows = grid.head[start:]
    while rows and not grid.tail and not _trim(rows[-1]):
        rows.pop()
    width = max([len(grid.tail), *(len(_trim(row)) for row in grid.head[max(start - 1, 0) :])])
    columns = []
    for i in range(width):
        chunks = as_cells([row[i] if i < len(row) else "" for row in rows]).chunks
        if i < len(grid.tail):
            chunks += grid.tail[i].chunks
        elif grid.tail:
            chunks.append(pa.repeat("", len(grid.tail[0])))
        columns.append(pa.chunked_array(chunks, pa.string()))
    end = len(columns[0]) if columns else 0
    for _ in range(min(end, 1000)):
        if any(column[end - 1].as_py().strip() for column in columns):
            break
        end -= 1
    return [column[:end] for column in columns]


def _refuse_overflow(columns: list[Column], width: int) -> None:
    """A cell past the last heading is usually the far half of a number with a comma in it."""
    for column in columns:
        if column.number > width and (index := first_match(column.cells, r"\S")) is not None:
            raise column.fault(
                index,
                "lies past the last heading. If commas are decimal marks or group thousands, "
                "put those numbers in quotes or separate the columns with semicolons",
            )
