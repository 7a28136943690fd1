"""The cells of one sheet of an xlsx workbook."""

import io
import re
import zipfile
import zlib
from itertools import islice

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from . import words
from .outcomes import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Answers,
    DataError,
    Kind,
    ask,
    listing,
    too_many_rows,
)
from .table import HEAD_ROWS, Grid, Row

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def read_grid(data: bytes, kind: Kind, answers: Answers) -> Grid:
    try:
        _check_size(data)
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


def _check_size(data: bytes) -> None:
    """Refuse before parsing: a sheet is loaded as one rectangle out to its farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 2**20
            raise DataError(f"The workbook unpacks to more than {limit} MB, which is the limit.")
        for part in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+", part):
                _check_extent(archive.read(part))


def _check_extent(xml: bytes) -> None:
    letters, height = {b"A"}, 0
    # From the end, where a sheet that is too long shows it at once.
    for start in reversed(range(0, len(xml), 2**20)):
        for column, row in _FILLED_CELL.findall(xml, start, start + 2**20 + 200):
            letters.add(column)
            height = max(height, int(row))
        if height > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    if width * height > MAX_CELLS:
        raise DataError(
            f"A sheet reaches to column {last.decode()} and row {height}, past the limit of "
            f"{MAX_CELLS:,} cells. Copy the data to a new workbook."
        )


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
    blocks = []
    while block := list(islice(rows, 50_000)):
        blocks.append([pa.array(column, pa.string()) for column in zip(*block, strict=True)])
    return Grid(head, [pa.chunked_array(c) for c in zip(*blocks, strict=True)], sheet=name)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is never a thousand and more; a fourth decimal says so.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return cell.value if isinstance(cell, CellError) else str(cell)
