"""What the loader of xlsx and ods does not tell: its cost beforehand, and what a sheet hides.

A few kilobytes of xlsx can ask for gigabytes. The loader holds each sheet as one rectangle out to
its farthest cell, and copies a shared text into every cell that refers to it.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from core.readers.outcomes import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_CELLS,
    DataError,
    too_many_rows,
)
from core.readers.table import HEAD_ROWS

_TAG = rb"<(?:\w{1,20}+:)?"
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^<>/]*+>""")
# A cell need not say where it is: it then follows the one before.
_UNPLACED_CELL = re.compile(_TAG + rb"c(?:\s++(?!r=)[^\s<>]++)*+\s*+/?>")
_ROW = re.compile(_TAG + rb"""row\b(?:[^<>]{0,200}? r=["'](\d{1,9}))?""")
_SHARED_TEXT = re.compile(_TAG + rb"si[\s/>]")
_SHARED_USE = re.compile(rb""" t=["']s["'][^<>]*+>\s*+""" + _TAG + rb"v>(\d{1,9})")
# Text that stands in the sheet itself. No number is as long.
_LONG_TEXT = re.compile(_TAG + rb"[tv](?: [^<>]*+)?>([^<]{25,})")
_HIDDEN_ROW = re.compile(rb"""row r=["'](\d{1,9})["'][^<>]{0,300}? hidden=["'](?:1|true)""")
_UNSAVED_FORMULA = re.compile(
    rb""" r=["']([A-Z]{1,3})(\d{1,9})["'](?![^<>]*t="str")[^<>]*+><f\b[^<>]*+>(?:[^<]*+</f>)?"""
    rb"(?:<v ?/>|<v></v>)?</c>"
)
_ODS_TAG = re.compile(rb"<table:table(-row|-cell)?([\s/>][^<>]*+)")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})')
_LEAST_MARKUP = len("<si><t></t></si>")
_BLOCK = 2**20
_ADVICE = "Copy only the data to a new workbook, or save it as CSV."


def check_size(archive: ZipFile) -> None:
    """Refuses a workbook as soon as it is known to be past a limit."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _past(f"unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")
    names = archive.namelist()
    if "content.xml" in names:
        _hidden_in_ods(archive)
    sheets = [name for name in names if re.fullmatch(r"(?i)xl/worksheets/[^/]+", name)]
    if len(sheets) > MAX_SHEETS:
        raise _past(f"has more than {MAX_SHEETS} sheets")
    shared = next((name for name in names if name.lower() == "xl/sharedstrings.xml"), None)
    lengths = _shared_lengths(_blocks(archive, shared) if shared else iter(()))

    cells = text = 0
    for sheet in sheets:
        extent = _Extent()
        for block in _blocks(archive, sheet):
            extent.include(block)
            extent.check(cells)
            uses = np.fromiter(map(int, _SHARED_USE.findall(block)), np.int64)
            text += int(lengths.take(uses, mode="clip").sum())
            text += sum(map(len, _LONG_TEXT.findall(block)))
            _check_text(text)
        cells += extent.width * extent.height


def unseen_parts(archive: ZipFile, sheet: int) -> tuple[set[int], dict[int, list[int]]]:
    """The sheet's hidden rows; and by row, the columns of formulas that have no stored value."""
    hidden: set[int] = set()
    formulas: dict[int, list[int]] = {}
    if "content.xml" in archive.namelist():
        return _hidden_in_ods(archive)[sheet], formulas
    entry = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")[sheet]
    parts = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    [part] = (p.attrib["Target"] for p in parts if p.get("Id") in entry.attrib.values())
    for block in _blocks(archive, part[1:] if part.startswith("/") else f"xl/{part}"):
        hidden.update(map(int, _HIDDEN_ROW.findall(block) if b"hidden" in block else ()))
        for column, row in _UNSAVED_FORMULA.findall(block) if b"<f" in block else ():
            formulas.setdefault(int(row), []).append(_column_number(column))
    return hidden, formulas


def _hidden_in_ods(archive: ZipFile) -> list[set[int]]:
    """For each sheet. One row or cell may stand for millions, so this checks the size too."""
    sheets: list[set[int]] = []
    extent, cells, text, rows, row, column, hides = _Extent(), 0, 0, 1, 0, 0, False
    for block in _blocks(archive, "content.xml"):
        for tag in _ODS_TAG.finditer(block):
            times = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
            if not tag[1]:
                cells, extent, row = cells + extent.width * extent.height, _Extent(), 0
                sheets.append(set())
            elif tag[1] == b"-row":
                rows, row, column = times, row + times, 0
                hides = b'visibility="collapse' in tag[2] or b'visibility="filter' in tag[2]
            elif (column := column + times) and b"value-type" in tag[2]:
                extent.width, extent.height = max(extent.width, column), row
                extent.check(cells)
                if rows * times > 1:
                    text += rows * times * (block.find(b"</table:", tag.end()) - tag.end())
                    _check_text(text // 2)
                sheets[-1].update(range(row - rows + 1, row + 1) if hides else ())
    return sheets


def _past(what: str) -> DataError:
    return DataError(f"The workbook {what}, which is the limit. {_ADVICE}")


def _check_text(size: int) -> None:
    if size > MAX_BYTES:
        raise _past(f"holds more than {MAX_BYTES // 2**20} MB of text in its cells")


def _blocks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """A part's XML in pieces, cut between rows where it has any."""
    rest = b""
    with archive.open(name) as part:
        while block := part.read(_BLOCK):
            front, cut, back = block.rpartition(b"row>" if b"row>" in block else b"si>")
            if not cut:
                front, back = block, b""
            yield rest + front + cut
            rest = back
    yield rest


def _shared_lengths(blocks: Iterator[bytes]) -> NDArray[np.int64]:
    """Roughly how long each shared text is, from where each begins."""
    starts, size, count = [np.zeros(0, np.int64)], 0, 0
    for block in blocks:
        found = np.fromiter((tag.start() for tag in _SHARED_TEXT.finditer(block)), np.int64)
        starts.append(size + found)
        size, count = size + len(block), count + len(found)
        _check_text(size - _LEAST_MARKUP * count)
        if count > MAX_ROWS + HEAD_ROWS:
            raise _past(f"holds more than {MAX_ROWS:,} different texts")
    lengths = np.diff(np.concatenate([*starts, [size, size]])) - _LEAST_MARKUP
    return np.asarray(lengths.clip(0), np.int64)


class _Extent:
    """How far a sheet's cells reach."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self._row = self._unplaced = 0  # the row last begun, and its cells without a place

    def include(self, xml: bytes) -> None:
        if places := _FILLED_CELL.findall(xml):
            columns, rows = map(set, zip(*places, strict=True))
            self.width = max(self.width, *map(_column_number, columns))
            self.height = max(self.height, *map(int, rows))
        if _UNPLACED_CELL.search(xml):
            self._follow_rows(xml)

    def _follow_rows(self, xml: bytes) -> None:
        continued, *rest = _ROW.split(xml)
        self._unplaced += len(_UNPLACED_CELL.findall(continued))
        for number, cells in zip(rest[::2], rest[1::2], strict=True):
            self.width = max(self.width, self._unplaced)
            self._row = int(number) if number else self._row + 1
            self._unplaced = len(_UNPLACED_CELL.findall(cells))
        self.width = max(self.width, self._unplaced)
        self.height = max(self.height, self._row)

    def check(self, earlier_cells: int) -> None:
        if self.height > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
        if earlier_cells + self.width * self.height > MAX_WORKBOOK_CELLS:
            raise DataError(
                f"A sheet reaches to column {_column_name(self.width)} and row {self.height}, so "
                f"the workbook is past the limit of {MAX_WORKBOOK_CELLS:,} cells. {_ADVICE}"
            )


def _column_number(name: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(name)))


def _column_name(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (_column_name(rest) if rest else "") + chr(65 + last)
