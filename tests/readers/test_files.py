"""Files as people save them."""

import io
import zipfile
from statistics import stdev

import openpyxl
import pytest

from core.readers import MAX_BYTES, MAX_ROWS, DataError, Question
from core.readers.outcomes import MAX_UNPACKED_BYTES
from tests.readers.as_page import read

CALLS = [3, 5, 4, 6, 3, 4, 5, 7, 4, 3]
VISITS = [
    [arm, int(i < wins)] for i in range(10) for arm, wins in [("control", 2), ("treatment", 7)]
]
SAMPLES = {
    "counts": ([["day", "calls"], *map(list, enumerate(CALLS, 1))], {"total": "44", "n": "10"}),
    "measurement": (
        [["sample", "weight"], ["A", 104.5], ["B", 117.5], ["C", 97.25], ["D", 120.75]],
        {"mean": "110", "n": "4", "sd": repr(stdev([104.5, 117.5, 97.25, 120.75]))},
    ),
    "coin": ([["flip"], *map(list, "HTHHTHHHTH")], {"heads": "7", "flips": "10"}),
    "die": ([["roll"], [6], [2], [6], [1]], {"sixes": "2", "rolls": "4", "others": "1,1,0,0,0"}),
    "ab": (
        [["variant", "converted"], *VISITS],
        {"control": "2", "control_n": "10", "treatment": "7", "treatment_n": "10"},
    ),
}


def text(rows, separator=",", end="\n", cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


FORMS = {
    "clean": text,
    "semicolons": lambda rows: text(rows, ";"),
    "tabs": lambda rows: text(rows, "\t"),
    "aligned": lambda rows: text(rows, " ", cell="{:>10}"),
    "decimal commas": lambda rows: text(rows, ";").replace(".", ","),
    "quoted": lambda rows: text(rows, cell='"{}"'),
    "quoted decimal commas": lambda rows: text(rows, cell='"{}"').replace(".", ","),
    "crlf": lambda rows: text(rows, end="\r\n"),
    "cr": lambda rows: text(rows, end="\r"),
    "bom": lambda rows: text(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: text(rows, "\t").encode("utf-16"),
    "windows-1252": lambda rows: ("Données été\n" + text(rows)).encode("cp1252"),
    "no header": lambda rows: text(rows[1:]),
    "title": lambda rows: "Week 3 results\n" + text(rows),
    "title with a comma": lambda rows: "Results, spring 2024\n\n" + text(rows),
    "comments": lambda rows: "# 10 rows, version 2\n" + text(rows),
    "declared separator": lambda rows: "sep=;\n" + text(rows, ";"),
    "empty rows": lambda rows: "\n" + text(rows, end="\n\n") + ",,\n",
    "trailing separator": lambda rows: text(rows, end=",\n"),
    "stray spaces": lambda rows: text(rows, cell=" {} "),
    "capitals": lambda rows: text(rows).upper(),
    "xlsx": lambda rows: xlsx(data=rows),
    "xlsx with notes": lambda rows: xlsx(
        notes=[["Read me"]], empty=[], data=[[], ["The results"], [], *([None, *r] for r in rows)]
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", SAMPLES)
def test_every_form_gives_the_clean_result(kind, form):
    rows, link = SAMPLES[kind]
    data = FORMS[form](rows)
    answers = {"column": "2" if form == "no header" else "calls"} if kind == "counts" else {}
    assert read(data if isinstance(data, bytes) else data.encode(), kind, answers).link == link


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_short_files_keep_their_characters(encoding):
    reading = read("poids é\n−1,5\n2".encode(encoding), "measurement")
    assert reading.understood == "2 measurements from “poids é”, mean 0.25."


def test_the_sentence_counts_empty_cells_but_not_empty_rows():
    data = text([*SAMPLES["counts"][0], [], [11, ""], [12, "NA"]])
    understood = read(data, "counts", {"column": "calls"}).understood
    assert understood == "10 counts from “calls”, total 44. 2 empty cells left out."


def test_several_columns_get_a_question():
    data = "day,calls\n14,3\n15,5\n21,3\n"
    with pytest.raises(Question, match="“calls”, “day”") as asked:
        read(data, "counts")
    assert (asked.value.name, list(asked.value.choices)) == ("column", ["calls", "day"])
    with pytest.raises(DataError, match=r"no column “cals”.*“day”, “calls”"):
        read(data, "counts", {"column": "cals"})


def test_several_sheets_get_a_question():
    data = xlsx(May=[[1], [2]], June=[[3], [4]])
    with pytest.raises(Question, match="“May”, “June”"):
        read(data, "counts")
    assert read(data, "counts", {"sheet": "june"}).values == (3, 4)
    with pytest.raises(DataError, match="“July” is not one of “May”, “June”"):
        read(data, "counts", {"sheet": "July"})


@pytest.mark.parametrize(
    "data",
    [
        ",weight\n0,3\n1,5\n2,4",
        "sample,weight\n,(kg)\nA,3\nB,5\nC,4",
        "Exported:,2024\nRows,3\n\nsample,weight\nA,3\nB,5\nC,4",
        'sample,weight,note\nA,3,"two\nlines"\nB,5\nC,4,"a, b"',
        "sample,weight\n-,-\nA,3\nB,5\nC,4",
        "| weight |\n|---|\n| 3 |\n| 5 |\n| 4 |",
        "weight,note\n3,total chaos\n5,\n4,calm",
        "sample,weight\nZ,NA\nA,3\nB,5\nC,4",
        "sample,weight\nZ,\nA,3\nB,5\nC,4",
        "sample,weight\nA,3\nB,5\nC,4\nTotal,12\n\nMean:,4\nSD,1",
        "day,mass\n1,3 kg\n2,5 kg\n3,4 kg",
        "date,weight\n2024-01-01,3\n2024-01-02,5\n2024-01-03,4",
        "date;weight\n01.01.2024;3\n02.01.2024;5\n03.01.2024;4",
    ],
)
def test_what_surrounds_the_data_is_not_data(data):
    assert read(data, "measurement").values == (3, 5, 4)


@pytest.mark.parametrize("data", [",0\n0,3\n1,5", "day,2024\n1,3\n2,5"])
def test_a_number_as_a_heading_gets_a_question(data):
    with pytest.raises(Question, match="row 1"):
        read(data, "counts")
    assert read(data, "counts", {"header": "yes", "column": "2"}).values == (3, 5)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("sample,weight\nA,1\nB,2\n,3", "Row 4 .“3”. may be"),
        ("sample,weight\nA,104,5\nB,117,5", "Row 2: “5” lies past the last heading"),
        ("sample,weight\nA,heavy\nB,2\nC,3", "row 2 .“A, heavy”"),
        ("sample,weight\nA,1\nB,heavy\nC,3", "Row 3: “heavy”"),
        ("sample,weight\nA,1\n\nB,heavy\nC,3", "Row 4: “heavy”"),
        ("sample,weight\nA,1\n\nsample,weight\nC,3", "Row 4: “weight”"),
        ('weight,note\n1,"oops\n2,fine\n3,fine', "Row 2: the quotation mark"),
        ("day,calls\n1,\n2,\n3,", "no data under “calls”"),
        ("sample,weight\n", "no data, only the words"),
        ("sample,weight\nA,1\nB,2\nMean,9", "Row 4 .“Mean, 9”"),
        (b"", "no data"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither a workbook nor text"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        (xlsx(data=[["x"], [1], ["#DIV/0!"]]), "Row 3: “#DIV/0!”"),
        (xlsx(data=[[], [], [None, "x"], [None, 1], [None, "?"]]), "Row 5"),
        (xlsx(data=[]), "no data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_bad_files_get_a_message(data, message):
    with pytest.raises(DataError, match=message):
        read(data, "measurement")


@pytest.mark.parametrize("save", [text, lambda rows: xlsx(data=rows)])
def test_long_files_keep_their_row_numbers(save):
    rows = [["sample", "weight"], *[["A", 1.5]] * 500, [], ["B"], *[["C", 2.5]] * 500]
    understood = read(save(rows), "measurement").understood
    assert understood == "1,000 measurements from “weight”, mean 2. 1 empty cell left out."
    with pytest.raises(DataError, match="Row 1004: “x”"):
        read(save([*rows, ["D", "x"], ["E"]]), "measurement")
    with pytest.raises(DataError, match=r"Row 1004 \(“Sum"):
        read(save([*rows, ["Sum", 1999], ["E", 1]]), "measurement")


def test_a_late_decimal_comma_is_not_dropped():
    with pytest.raises(DataError, match="Row 502: “5”"):
        read("sample,weight\n" + "A,1\n" * 500 + "B,2,5\n", "measurement")
    assert read("weight\n" + "1\n" * 499 + "1,5\n", "measurement").link["mean"] == "1.001"


def test_limits_on_text():
    assert read(b"flip\n" + b"H\n" * MAX_ROWS, "coin").link["flips"] == "1000000"
    for rows in (MAX_ROWS + 1, 2 * MAX_ROWS):
        with pytest.raises(DataError, match="1,000,000 rows"):
            read(b"H\n" * rows, "coin")
    with pytest.raises(DataError, match="25 MB"):
        read(bytes(MAX_BYTES + 1), "coin")


def test_limits_on_workbooks():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.infolist()[0].file_size = MAX_UNPACKED_BYTES + 1
    with pytest.raises(DataError, match="unpacks to more than 200 MB"):
        read(file.getvalue(), "counts")

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD900000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match="column XFD and row 900000"):
        read(file.getvalue(), "counts")


@pytest.mark.parametrize("title", ["", "Weights\n"])
@pytest.mark.parametrize("empty", [["A,"], ["A,", "B,"]])
def test_empty_first_values_do_not_hide_the_headings(title, empty):
    text = title + "\n".join(["sample,weight", *empty, "C,97", "D,121", "E,100"])
    reading = read(text.encode(), "measurement", {"column": "weight"})
    assert reading.link == {"mean": "106", "n": "3", "sd": repr(171**0.5)}
    assert f"{len(empty)} empty cell" in reading.understood
