"""Small tables that were laid out for the eye: across the page, or with merged cells."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from core.readers import words
from core.readers.description import Description
from core.readers.labels import names_an_arm
from core.readers.table import Row, as_cells

_CHOICES = {"yes": "Across: swap rows and columns", "no": "Down, as shown"}


def runs_up(cells: Row) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…, as the headings of a tally are."""
    start = int(cells[:1] != ["0"])
    return len(cells) > 1 and cells == [str(start + i) for i in range(len(cells))]


def turn_if_across(table: Description) -> None:
    grid = table.grid
    rows = [row for n in range(1, len(grid.head) + 1) if len(row := grid.row(n)) > 1]
    if grid.tail or not rows or max(map(len, rows)) > 200:
        return
    top, sides = rows[0], [row[0] for row in rows[1:]]
    tally = len(rows) == 2 and len(top) > 3 and (runs_up(top) or runs_up(top[1:]))
    arms_on_top = table.wanted.grouped and len(rows) == 3 and sum(map(names_an_arm, top[1:])) > 1
    worded = not any(names_an_arm(cell) or words.is_number(cell) for cell in sides)
    if table.answers.get("across") or tally or (arms_on_top and worded):
        message = "Does this table run across the page?"
        if table.decide("across", message, _CHOICES) == "yes" and not table.doubts:
            turned = [list(column) for column in zip_longest(*rows, fillvalue="")]
            table.grid = replace(grid, head=turned, hidden=frozenset(), separator="\t")


def fill_merged_cells(table: Description) -> None:
    """In the leading columns of pandas' and Excel's pivot tables, a label is written only once."""
    for place, column in enumerate(table.columns[:-1] if not table.grid.tail else ()):
        cells = [cell.strip() for cell in column.cells.to_pylist()]
        used = [bool(cell.strip()) for cell in table.columns[-1].cells.to_pylist()]
        own = [cell for cell, in_use in zip(cells, used, strict=True) if in_use]
        labels = list(filter(None, own))
        merged = "" in own[1:-1] and own[0] and 1 < len(labels) <= 2 * len(own) / 3
        if not merged or column.numbers or any(a == b for a, b in pairwise(labels)):
            return
        label = ""
        filled = [(label := cell or label) * u for cell, u in zip(cells, used, strict=True)]
        table.columns[place] = replace(column, cells=as_cells(filled))
