"""The cells of one sheet of a workbook: xlsx, xls or ods."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from xml.etree.ElementTree import ParseError

import python_calamine as calamine
import xlrd

from core.readers import words, workbook_xml
from core.readers.outcomes import Answers, DataError, ask, listing
from core.readers.results import Wanted
from core.readers.table import HEAD_ROWS, UNSAVED_FORMULA, Grid, Row, as_columns

SIGNATURES = _ZIP, _XLS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DAMAGE = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, xlrd.XLRDError, ParseError)


def read_grid(data: bytes, wanted: Wanted, answers: Answers) -> Grid:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
        if archive:
            workbook_xml.check_size(archive)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheet = _choose_sheet(book, wanted, answers)
            index, several = book.sheet_names.index(sheet.name), len(book.sheet_names) > 1
        if archive:
            hidden, formulas = workbook_xml.unseen_parts(archive, index)
        else:
            old = xlrd.open_workbook(None, io.StringIO(), file_contents=data, formatting_info=True)
            heights = old.sheet_by_name(sheet.name).rowinfo_map
            hidden, formulas = {i + 1 for i, row in heights.items() if row.hidden}, {}
        rows = _rows(sheet, formulas)
        head = list(islice(rows, (sheet.start or (0,))[0] + HEAD_ROWS))
        return Grid(head, as_columns(rows), sheet=sheet.name * several, hidden=frozenset(hidden))
    except DataError:
        raise
    except (*_DAMAGE, EOFError, OSError, RuntimeError, ValueError, LookupError):
        raise DataError(
            "This workbook cannot be opened: it is damaged, has a password or is no xlsx, xls "
            "or ods. Save it as CSV."
        ) from None


def _choose_sheet(
    book: calamine.CalamineWorkbook, wanted: Wanted, answers: Answers
) -> calamine.CalamineSheet:
    def load(name: str) -> calamine.CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

    def has_data(name: str) -> bool:
        rows = load(name).to_python(nrows=HEAD_ROWS, preserve_errors=True)
        cells = [_text(cell) for row in rows for cell in row if cell != ""]
        recur = wanted.scale == "binary" and len(set(cells)) < len(cells) - 1
        return recur or any(words.is_value(cell, wanted) for cell in cells)

    sheets = [
        sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    names = [
        s.name
        for s in sheets
        if answers.get("sheet") or s.visible == calamine.SheetVisibleEnum.Visible
    ]
    if len(names) > 1 and not answers.get("sheet"):
        names = list(filter(has_data, names))
    if not names:
        raise DataError("There is no data on any sheet of this workbook.")
    if len(names) == 1 and not answers.get("sheet"):
        return load(names[0])
    message = f"Which sheet holds the data: {listing(names)}?"
    return load(ask(answers, "sheet", message, {name: name for name in names}))


def _rows(sheet: calamine.CalamineSheet, formulas: Mapping[int, list[int]]) -> Iterator[Row]:
    """With a mark in each cell whose formula has no stored value, which would seem empty."""
    stored: Iterable[Sequence[object]] = (
        sheet.iter_rows(preserve_errors=True) if sheet.start else ()
    )
    indent = (sheet.start or (0, 0))[1]
    below = repeat((), max(max(formulas, default=0) - (sheet.end or (-1,))[0] - 1, 0))
    for number, cells in enumerate(chain(stored, below), 1):
        row = [_text(cell) for cell in cells]
        for column in (c - indent for c in formulas.get(number, ()) if c > indent):
            row += [""] * (column - len(row))
            row[column - 1] = UNSAVED_FORMULA
        yield row


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is never a thousand and more; a fourth decimal says so.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
