"""The steps of a read, and the part of the table that is shown with its outcome."""

from itertools import pairwise

from core.readers import delimited, reshaping, summary_rows, workbook
from core.readers.description import Description
from core.readers.layout import find_layout
from core.readers.outcomes import MAX_BYTES, Answers, DataError, shorten
from core.readers.results import Observed, Preview, ShownRow, Wanted
from core.readers.roles import find_roles
from core.readers.samples import observed

_FIRST_ROWS, _LAST_ROWS, _OTHER_ROWS, _COLUMNS = 4, 3, 8, 30


def previewed(source: bytes | str, wanted: Wanted, answers: Answers) -> Preview:
    outcome: Observed | DataError
    try:
        if len(source) > MAX_BYTES:
            raise DataError(f"The data is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
        if isinstance(source, bytes) and source.startswith(workbook.SIGNATURES):
            table = Description(workbook.read_grid(source, wanted, answers), wanted, answers)
        else:
            table = Description(delimited.read_grid(source, wanted, answers), wanted, answers)
    except DataError as error:
        return Preview(error)
    try:
        reshaping.turn_if_across(table)
        find_layout(table)
        reshaping.fill_merged_cells(table)
        summary_rows.leave_out_as_told(table)
        suspects = summary_rows.set_suspects_aside(table)
        find_roles(table)
        outcome = observed(table, suspects)
    except DataError as error:
        outcome = error
    # What went wrong may be due to a guess, so the question comes first.
    return _shown(table, next(iter(table.doubts), outcome)) if table.columns else Preview(outcome)


def _shown(table: Description, outcome: Observed | DataError) -> Preview:
    grid, first = table.grid, table.first_row
    roles = {c.number: role for role, columns in table.roles.items() for c in columns}
    columns = sorted({*roles, *(column.number for column in table.columns[:_COLUMNS])})
    upper = [n for n in range(1, min(first + 50, grid.height + 1)) if grid.row(n)]
    numbers = {
        *[n for n in upper if n < first][-_OTHER_ROWS:],
        *[n for n in upper if n >= first][:_FIRST_ROWS],
        *summary_rows.last_rows(table, _LAST_ROWS),
        *sorted(table.left_out)[:_OTHER_ROWS],
        *(outcome.rows[:_OTHER_ROWS] if isinstance(outcome, DataError) else ()),
    }
    rows = []
    for before, number in pairwise([0, *sorted(numbers)]):
        gap = any(map(grid.row, range(before + 1, min(number, before + 100))))
        row, is_data = grid.row(number), number >= first and number not in table.left_out
        cells = [shorten("".join(row[column - 1 : column])) for column in columns]
        state = "data" if is_data else "heading" if number in table.headings else "left out"
        rows.append(ShownRow(number, cells, state, gap))  # type: ignore[arg-type]
    asked = "across" in table.answers or getattr(outcome, "name", "") == "across"
    can_turn = len(table.columns) > len(rows) and not asked
    return Preview(
        outcome, rows, {column: roles.get(column) for column in columns}, table.settled, can_turn
    )
