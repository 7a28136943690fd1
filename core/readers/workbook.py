"""The cells of one sheet of an xlsx workbook."""

import io
import zipfile
import zlib
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from . import words
from .outcomes import Answers, DataError, Kind, ask, listing
from .table import HEAD_ROWS, Grid, Row, as_columns
from .workbook_size import check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def read_grid(data: bytes, kind: Kind, answers: Answers) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise zipfile.BadZipFile
            check_size(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheet = _choose_sheet(book, kind, answers)
            return _as_grid(sheet, sheet.name if len(book.sheet_names) > 1 else "")
    except DataError:
        raise
    except (*_DAMAGE, ValueError):
        raise DataError(
            "This workbook cannot be opened: it is damaged, has a password or is not xlsx. "
            "Save it as xlsx or CSV."
        ) from None


def _choose_sheet(book: CalamineWorkbook, kind: Kind, answers: Answers) -> CalamineSheet:
    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

    def has_data(name: str) -> bool:
        rows = load(name).to_python(nrows=HEAD_ROWS, preserve_errors=True)
        return any(words.is_value(_text(cell), kind) for row in rows for cell in row)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [
        s.name for s in sheets if answers.get("sheet") or s.visible == SheetVisibleEnum.Visible
    ]
    if len(names) > 1 and not answers.get("sheet"):
        names = list(filter(has_data, names))
    if not names:
        raise DataError("There is no data on any sheet of this workbook.")
    if len(names) == 1 and not answers.get("sheet"):
        return load(names[0])
    message = f"Which sheet holds the data: {listing(names)}?"
    return load(ask(answers, "sheet", message, {name: name for name in names}))


def _as_grid(sheet: CalamineSheet, name: str) -> Grid:
    if sheet.start is None:
        return Grid([])
    rows = ([_text(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True))
    head: list[Row] = list(islice(rows, sheet.start[0] + HEAD_ROWS))
    return Grid(head, as_columns(rows), sheet=name)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is never a thousand and more; a fourth decimal says so.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return cell.value if isinstance(cell, CellError) else str(cell)
