"""Workbooks written as bare XML, which is quick and can say what a spreadsheet library will not."""

import io
import zipfile

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def number(place, value):
    return f'<c r="{place}"><v>{value}</v></c>'


def shared(place, index):
    """A cell that holds the workbook's text of this index."""
    return f'<c r="{place}" t="s"><v>{index}</v></c>'


def row(index, *cells):
    return f'<row r="{index}">{"".join(cells)}</row>'


def workbook(*sheets, texts=()):
    """The bytes of an xlsx file, from the XML of each sheet's rows."""

    def relations(*targets):
        items = (
            f'<Relationship Id="r{i}" Type="{_RELATED}/{kind}" Target="{target}"/>'
            for i, (kind, target) in enumerate(targets)
        )
        return f'<Relationships xmlns="{_PACKAGE}">{"".join(items)}</Relationships>'

    paths = [f"worksheets/sheet{i}.xml" for i in range(len(sheets))]
    names = "".join(
        f'<sheet name="S{i}" sheetId="{i + 1}" r:id="r{i}"/>' for i in range(len(sheets))
    )
    strings = "".join(f"<si><t>{text}</t></si>" for text in texts)
    parts = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATED}">'
        f"<sheets>{names}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": relations(*(("worksheet", path) for path in paths)),
        "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}">{strings}</sst>',
    }
    for path, rows in zip(paths, sheets, strict=True):
        parts[f"xl/{path}"] = (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{rows}</sheetData></worksheet>'
        )
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        for name, xml in parts.items():
            zipped.writestr(name, xml)
    return file.getvalue()
