"""Where the table lies among titles, headings and empty rows."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import filterfalse, zip_longest

from core.readers import words
from core.readers.description import Description
from core.readers.outcomes import MAX_ROWS, DataError, check_shape, quote, too_many_rows
from core.readers.reshaping import runs_up
from core.readers.results import Wanted
from core.readers.separators import GAPS
from core.readers.table import Column, Row, as_cells, first_match

Rows = dict[int, Row]
Tests = dict[int, Callable[[str], object]]
"""For each column whose cells are of one kind, whether a cell is of that kind."""
_SPELT_OUT = ({"heads", "tails"}, {"success", "failure"}, {"converted", "not converted"})


def find_layout(table: Description) -> None:
    grid = table.grid
    if max(map(len, grid.head), default=0) > MAX_ROWS + 1:
        raise too_many_rows()
    rows = {n: row for n in range(1, len(grid.head) + 1) if (row := grid.row(n))}
    if not rows:
        raise DataError("There is no data.")
    if grid.tail or table.wanted.grouped or not _as_list(table, list(rows.values())):
        check_shape(max(len(grid.tail), *map(len, rows.values())), grid.height)
        rows = {n: row for n, row in rows.items() if table.said_of(n) != "leave-out"} or rows
        _find_headings(table, rows)
        _cut_columns(table, [rows[n] for n in table.headings], max(map(len, rows.values())))
    if table.grid.height - table.first_row > MAX_ROWS - 1:
        raise too_many_rows()
    if words.plain(table.answers.get("column", "")) == "all" and table.grid.place == "Row":
        columns = table.columns
        if table.has_header:  # without those that name or number the rows
            named = [c for c in columns if c.heading and not words.IDENTIFIERS.fullmatch(c.name)]
            columns = [c for c in named if c.share(partial(words.is_value, wanted=table.wanted))]
        across = zip(*(column.cells.to_pylist() for column in columns), strict=True)
        _as_column(table, [cell for row in across for cell in row if cell.strip()], "")


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def _as_column(table: Description, cells: Row, heading: str) -> None:
    if len(cells) > MAX_ROWS:
        raise too_many_rows()
    table.grid = replace(table.grid, head=[], tail=[as_cells(cells)], place="Value")
    table.first_row = 1
    table.columns = [Column(table.grid.tail[0], 1, heading, [heading], 1, "Value")]


def _as_list(table: Description, rows: list[Row]) -> bool:
    """One row of values, perhaps with a label before it or a title above, is read as a column."""
    *above, row = rows
    wanted, spaced = table.wanted, table.grid.separator in GAPS
    values = [words.is_value(cell, wanted) for cell in row[:1000]]
    repeats = wanted.scale == "binary" and len(set(row[:1000])) < len(row)
    if not above and not (any(values) or repeats or any(map(words.is_damaged, row[:1000]))):
        raise DataError(f"There is no data, only the words {quote(', '.join(_filled(row)))}.")
    if len(_filled(row)) < 2 or any(words.is_value(cell, wanted) for r in above for cell in r):
        return False
    heads_it = above and len(_filled(above[-1])) > 1
    if heads_it and (
        not spaced or (len(above[-1]) == len(row) and (len(row) < 4 or not all(values)))
    ):
        return False
    heading = " ".join(_filled(above[-1])) if above else ""
    row = row[next(index for index, cell in enumerate(row) if cell) :]
    is_word = not (words.is_value(row[0], wanted) or words.is_damaged(row[0]) or row[0] in row[1:])
    if is_word and (row[0].endswith(":") or table.grid.separator == "\t") and row[0] != "NA":
        heading, row = row[0].rstrip(":"), row[1:]
    _as_column(table, row, heading)
    return True


def _kind_of(wanted: Wanted, cells: Row) -> Callable[[str], object] | None:
    """Numbers, with or without a unit; or labels with a known meaning."""
    for test in (words.is_number, lambda cell: words.is_number(cell) or words.unit_of(cell)):
        if 2 * sum(map(bool, map(test, cells))) >= len(cells):
            return test
    known = [cell for cell in cells if words.is_value(cell, wanted)]
    if 2 * len(known) <= len(cells) or {*map(words.label, known)} == {"f"}:  # F may go with M
        return None
    # `heads` and `converted` are outcomes among their like, and headings over H or yes.
    alien = {x for pair in _SPELT_OUT if not pair & {*map(words.label, known)} for x in pair}
    return lambda cell: words.is_value(cell, wanted) and words.label(cell) not in alien


def _recurring(cells: Row) -> Callable[[str], object] | None:
    """One or two labels that make up most of a column."""
    pair = {k: n for k, n in Counter(map(words.label, cells)).most_common(2) if n > 1}
    return (
        (lambda cell: words.label(cell) in pair) if 2 * sum(pair.values()) >= len(cells) else None
    )


def _kinds_of_columns(wanted: Wanted, rows: list[Row]) -> Tests:
    """Judged by the lower half, where no heading can be."""

    def columns(rows: list[Row]) -> dict[int, Row]:
        turned = enumerate(zip_longest(*rows, fillvalue=""))
        return {i: cells for i, c in turned if (cells := list(filterfalse(words.is_missing, c)))}

    lower = columns(rows[len(rows) // 2 :][:40])
    tests = {i: test for i, cells in lower.items() if (test := _kind_of(wanted, cells))}
    if tests or wanted.scale != "binary":
        return tests
    return {i: test for i, cells in columns(rows).items() if (test := _recurring(cells))}


def _find_headings(table: Description, rows: Rows) -> None:
    tests, spaced = (
        _kinds_of_columns(table.wanted, list(rows.values())),
        table.grid.separator in GAPS,
    )
    last = list(rows.values())[len(rows) // 2 :]
    width = Counter(map(len, last)).most_common(1)[0][0]

    def fitting(row: Row) -> list[bool]:
        """For each cell that can be judged, whether it is like those under it."""
        cells = ((test, row[i]) for i, test in tests.items() if i < len(row))
        return [bool(test(cell)) for test, cell in cells if not words.is_missing(cell)]

    def is_title(row: Row) -> bool:
        if spaced:  # R writes no heading over its row names
            return len(row) not in (width, width - 1)
        return len(row) == 1 and max(tests, default=width - 1) > 0

    def is_heading(number: int) -> bool:
        message = f"Is row {number} ({quote(', '.join(rows[number]))}) a heading or data?"
        return table.decide("header", message, {"yes": "A heading", "no": "Data"}, number) == "yes"

    kept = next((n for n in rows if table.said_of(n) == "keep"), None)
    rows = _below_details(rows, lambda row: any(fitting(row)), is_title)
    start = next((n for n, row in rows.items() if any(fitting(row))), None) or [*rows][:2][-1]
    start = min(start, kept or start)
    above = [n for n, row in rows.items() if n < start and not is_title(row)]
    above = [n for n in above if fitting(rows[n]) or not tests]
    if not above and start != kept:
        first = rows[start]
        unnamed = 0 in tests and len(first) > 1 and not first[0]  # as pandas writes its index
        numbers = [cell for cell in first if words.is_number(cell)]
        below = (cell for row in last for cell in row[-len(numbers) :] if row is not first)
        tally = runs_up(numbers) and all(cell.isdecimal() and cell not in numbers for cell in below)
        doubt = len(rows) > 1 and (unnamed or (tally and len(rows) < 5) or not all(fitting(first)))
        above = [start] * bool((doubt or table.answers.get("header")) and is_heading(start))
    elif above and _may_be_data(table, rows, above, tests) and not is_heading(above[-1]):
        start = above.pop()
    table.headings = above
    table.first_row = above[-1] + 1 if above else start


def _below_details(
    rows: Rows, is_data: Callable[[Row], bool], is_title: Callable[[Row], bool]
) -> Rows:
    """Without what stands above the headings and holds numbers: `# 10 rows`, `Exported:, 2024`."""
    rows = {n: row for n, row in rows.items() if not row[0].startswith("# ")} or rows
    cut, marked = 0, True
    for number in list(rows)[: len(rows) // 2 + 2]:
        row = rows[number]
        if is_data(row):
            cut, marked = number, marked and (row[0].endswith(":") or is_title(row))
        elif not (is_title(row) or row[0].endswith(":")):
            set_apart = len(row) > 1 and number - 1 not in rows and number + 1 in rows
            if cut and (marked or set_apart):
                return {n: row for n, row in rows.items() if n > cut}
            if cut or number + 1 in rows:  # the table has begun
                break
    return rows


def _is_subheading(row: Row) -> bool:
    units = all(words.UNITS.fullmatch(words.plain(cell)) for cell in _filled(row))
    return units or _filled(row)[0].startswith("{")


def _may_be_data(table: Description, rows: Rows, above: list[int], tests: Tests) -> bool:
    """Whether the last row of headings could be the first of the data, with a slip in it."""
    row, below = rows[above[-1]], [r for n, r in rows.items() if n > above[-1]]
    cells = {i: row[i] for i in tests if i < len(row) and row[i]}
    named = words.plain(table.answers.get("column", "")) in map(words.plain, _filled(row))
    if table.answers.get("header") and len(above) == 1:
        return True
    if (named or len(cells) > 1 or not cells) or (_is_subheading(row) and len(above) > 1):
        return False
    [(i, cell)] = cells.items()
    labels = {words.label(r[i]) for r in below if i < len(r)}
    if words.is_damaged(cell) or (
        len(row) == 1 and {words.label(cell), *labels} - {""} <= table.wanted.sides.keys()
    ):
        return True
    if table.wanted.scale == "binary" and not any(words.is_value(x, table.wanted) for x in labels):
        return len(labels) < 2 or bool(get_close_matches(words.label(cell), labels, 1, 0.75))
    if above[-1] - 1 not in above or len(rows[above[-1] - 1]) < len(row):
        return False
    if len(row) == 1:  # several words above it are a title, unless they name a quantity
        return not re.search(r"(?i)^(?!(number|no\.) of ).* .*[^)\]]$", rows[above[-1] - 1][0])
    others = [(c, [r[j] for r in below if j < len(r)]) for j, c in enumerate(row) if j != i]
    return all(words.pattern(c) in map(words.pattern, column) for c, column in others)


def _cut_columns(table: Description, headings: list[Row], width: int) -> None:
    grid, first_row = table.grid, table.first_row
    width = max(width, len(grid.tail))
    widths = {len(row) for row in grid.head[first_row - 1 :] if any(row)}
    written = len(grid.head[table.headings[-1] - 1]) if headings else 0
    if grid.separator in GAPS:
        widths = {len(row) for n in range(first_row, len(grid.head) + 1) if (row := grid.row(n))}
        written = len(headings[-1]) if headings else 0
    if grid.separator != "," and written > 1 and widths == {written + 1}:  # R's row names again
        headings = [["", *row] for row in headings]
    fullest = max(map(len, map(_filled, headings)), default=0)
    proper = [r for r in headings if len(_filled(r)) == fullest and not _is_subheading(r)]
    heading = [*headings[:1], *proper][-1] if headings else []
    for i in range(width):
        name, aliases = "".join(heading[i : i + 1]), [r[i] for r in headings if i < len(r)]
        column = Column(grid.column(i + 1, first_row), i + 1, name, aliases, first_row, "Row")
        if heading and i >= len(heading):
            # A cell just past the last heading is usually the far half of a number with a comma.
            index = first_match(column.cells, r"\S") if i == len(heading) else None
            if (
                index is not None
                and grid.separator in (",", *GAPS)
                and max(widths | {len(grid.tail)}) > written
            ):
                advice = "put such numbers in quotes, or separate the columns with semicolons"
                problem = f"lies past the last heading. If a comma is part of a number, {advice}"
                raise column.fault(index, problem)
            if index is None and i == len(heading):
                break  # beyond an empty column there are only notes
        if name or column.sample:
            table.columns.append(column)
    if not any(column.sample for column in table.columns):
        raise DataError(f"There is no data under {quote(' '.join(heading))}.")
