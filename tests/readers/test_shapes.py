"""Tables in the shapes that R, pandas, survey tools and lab spreadsheets give them."""

import io
import itertools
import zipfile

import openpyxl
import pytest
import xlwt

from core.readers import DataError, Question
from tests.readers.as_page import read
from tests.readers.test_files import FORMS

# R's Titanic, from the Board of Trade's report as tabulated by Dawson (1995).
DIED = [0, 0, 35, 0, 0, 0, 17, 0, 118, 154, 387, 670, 4, 13, 89, 3]
SURVIVED = [5, 11, 13, 0, 1, 13, 14, 0, 57, 14, 75, 192, 140, 80, 76, 20]
LEVELS = ["No", "Yes"], ["Child", "Adult"], ["Male", "Female"], ["1st", "2nd", "3rd", "Crew"]
TITANIC = ",Class,Sex,Age,Survived,Freq\n" + "".join(
    f"{row + 1},{','.join(reversed(cell))},{(DIED + SURVIVED)[row]}\n"
    for row, cell in enumerate(itertools.product(*LEVELS))
)
QUALTRICS = (
    "ResponseId,Q1,Q2\nResponse ID,Point up?,Minutes\n{a},{b},{c}\n"
    "R_a,Yes,12\nR_b,No,35\nR_c,Yes,20\nR_d,Yes,9"
)
TWO_FACTORS = "user,design,bought\n" + "back,blue,1\nnew,green,0\nnew,blue,0\nback,green,0\n" * 3


def arms(*counts):
    return dict(zip(["control", "control_n", "treatment", "treatment_n"], counts, strict=True))


# A page, a table, the answers that it must be asked for, and the data worked out by hand.
SHAPES = {
    "Titanic": ("coin", TITANIC, {"column": "Survived"}, {"heads": 711, "flips": 2201}),
    "Titanic by sex": ("ab", TITANIC, {"arm": "Sex", "control": "Male"}, arms(367, 1731, 344, 470)),
    "R's table": (
        "ab",
        ",group,grew,Freq\n1,control,no,5\n2,treatment,no,3\n3,control,yes,2\n4,treatment,yes,4",
        {},
        arms(2, 7, 4, 7),
    ),
    "R's two-way table": ("ab", ",no,yes\nplacebo,57,23\ndrug,36,49", {}, arms(23, 80, 49, 85)),
    "pandas' crosstab": (
        "ab",
        "bought,False,True\ngroup,,\ncontrol,90,10\ntreatment,85,15",
        {},
        arms(10, 100, 15, 100),
    ),
    "pandas' value_counts": (
        "counts",
        "goals,count\n1,31\n0,25\n2,19\n3,7\n5,1",
        {"column": "goals", "count": "count"},
        {"total": 95, "n": 83},
    ),
    "frequencies under any heading": (
        "counts",
        "Pannen,Wochen\n0,19\n1,17\n2,10",
        {"column": "Pannen", "count": "Wochen"},
        {"total": 37, "n": 46},
    ),
    "frequencies beside row names": (
        "measurement",
        "rownames,chest,count\n1,33,3\n2,34,18\n3,35,4",
        {"column": "chest", "count": "count"},
        {"mean": 34.04, "n": 25},
    ),
    "successes and failures": (
        "ab",
        "group,relapsed,well\ncontrol,18,42\ntreatment,9,55",
        {"column": "relapsed", "failures": "well"},
        arms(18, 60, 9, 64),
    ),
    "successes and trials": (
        "coin",
        "desk,heads,flips\nA,11,20\nB,8,20",
        {},
        {"heads": 19, "flips": 40},
    ),
    "heads and tails": ("coin", "who,heads,tails\nAnn,7,3\nBo,4,6", {}, {"heads": 11, "flips": 20}),
    "two columns for the arm": (
        "ab",
        TWO_FACTORS,
        {"arm": "design", "control": "blue"},
        arms(3, 6, 0, 6),
    ),
    "a column for each arm": (
        "ab",
        "red,blue\n1,0\n0,0\n1,1\n1,0",
        {"arm": "headings", "control": "blue"},
        arms(1, 4, 3, 4),
    ),
    "two labels": (
        "coin",
        "thumb\nLeft\nRight\nLeft",
        {"success": "Left"},
        {"heads": 2, "flips": 3},
    ),
    "a tally of two labels": (
        "coin",
        "Daumen,Anzahl\nlinks,14\nrechts,9",
        {"success": "rechts"},
        {"heads": 9, "flips": 23},
    ),
    "a footer": (
        "measurement",
        "Nr,Masse\n1,104.5\n2,118.5\n3,\n4,98\nStdabw,10.5\nAnzahl,3",
        {},
        {"mean": 107, "n": 3},
    ),
    "a total under names": (
        "counts",
        "Name,Kolonien\nAnna,34\nBoris,41\nChen,29\nSumme,104",
        {"row 5": "leave-out"},
        {"total": 104, "n": 3},
    ),
    "a total with no label": (
        "counts",
        "parcels\n6\n2\n9\n4\n21",
        {"row 6": "leave-out"},
        {"total": 21, "n": 4},
    ),
    "a mean with no label": (
        "measurement",
        "mass\n104\n118\n97\n122\n110.25",
        {"row 6": "leave-out"},
        {"mean": 110.25, "n": 4},
    ),
    "a tally with a total": (
        "die",
        "Augen,Anzahl\n1,10\n2,12\n3,9\n4,8\n5,7\n6,11\nSumme,57",
        {},
        {"sixes": 11, "rolls": 57},
    ),
    "notes at the side": (
        "measurement",
        "Nr,Weight,,,\n1,104.5,,Mean,102\n2,99.5,,SD,2.5\n3,102,,,",
        {},
        {"mean": 102, "n": 3},
    ),
    "Qualtrics": ("measurement", QUALTRICS, {}, {"mean": 19, "n": 4}),
    "Qualtrics' yes and no": ("coin", QUALTRICS, {}, {"heads": 3, "flips": 4}),
    "SurveyMonkey": (
        "coin",
        "Respondent ID,Do you cycle?\n,Response\n118001,Yes\n118002,No\n118005,No",
        {},
        {"heads": 1, "flips": 3},
    ),
    "an unnamed value_counts": (
        "counts",
        ",count\n1,14\n2,11\n0,9",
        {"column": "1", "count": "count"},
        {"total": 36, "n": 34},
    ),
    "R's Var1 and Freq": (
        "counts",
        ",Var1,Freq\n1,0,9\n2,1,14\n3,2,11",
        {},
        {"total": 36, "n": 34},
    ),
    "arms of different lengths": (
        "ab",
        "control,treatment\n1,0\n0,1\n0,1\n,1",
        {},
        arms(1, 3, 3, 4),
    ),
    "merged labels": (
        "ab",
        "group,bought,count\ncontrol,0,28\n,1,12\ntreatment,0,29\n,1,21",
        {},
        arms(12, 40, 21, 50),
    ),
    "0 and 1 as headings": (
        "ab",
        "group,0,1\ncontrol,28,12\ntreatment,29,21",
        {"header": "yes"},
        arms(12, 40, 21, 50),
    ),
    "R's table of 0 and 1": ("coin", "0,1\n19,13", {"header": "yes"}, {"heads": 13, "flips": 32}),
    "arms as columns": (
        "ab",
        ",A,B\nVisitors,1000,900\nSales,50,70",
        {"across": "yes"},
        arms(50, 1000, 70, 900),
    ),
    "faces across the page": (
        "die",
        "Face,1,2,3,4,5,6\nCount,8,12,9,11,7,13",
        {"across": "yes"},
        {"sixes": 13, "rolls": 60},
    ),
    "rolls in several columns": (
        "die",
        "Student,Roll 1,Roll 2\nAnn,1,6\nBo,6,2\nCy,3,3",
        {"column": "all"},
        {"sixes": 2, "rolls": 6},
    ),
    "a mean and an sd under names": (
        "measurement",
        "Nom,Taille\nAnne,160\nBernard,170\nClaire,168\nMoyenne,166\nÉcart,5.29",
        {"row 5": "leave-out", "row 6": "leave-out"},
        {"mean": 166, "n": 3},
    ),
    "a short name last": (
        "measurement",
        "name,height\nAnn,160\nBob,170\nCy,165",
        {},
        {"mean": 165, "n": 3},
    ),
    "an odd number last": (
        "measurement",
        "sample,mass\n1,10.2\n2,10.6\n3,10.2\n3b,10.6",
        {"row 5": "keep", "column": "mass"},
        {"mean": 10.4, "n": 4},
    ),
    "a total first": (
        "counts",
        "region,cases\nEverywhere,19\nNorth,3\nSouth,5\nEast,4\nWest,7",
        {"row 2": "leave-out"},
        {"total": 19, "n": 4},
    ),
    "subtotals": (
        "counts",
        "Tag,Anrufe\nMo,3\nDi,5\nMi,4\nWoche 1,12\nMo,4\nDi,2\nMi,1\nWoche 2,7",
        {"row 5": "leave-out", "row 9": "leave-out"},
        {"total": 19, "n": 6},
    ),
    "a total under two labels": (
        "coin",
        "Antwort,Anzahl\nJa,30\nNein,20\nGesamt,50",
        {"column": "Antwort", "row 4": "leave-out", "success": "Ja"},
        {"heads": 30, "flips": 50},
    ),
    "a heading that is left empty": (
        "coin",
        "Choices,Responses,\nYes,60.00%,30\nNo,40.00%,20",
        {"count": "3", "column": "Choices"},
        {"heads": 30, "flips": 50},
    ),
    "percentages": ("measurement", "purity\n96.5%\n97.0%\n95.1%", {}, {"mean": 96.2, "n": 3}),
    "prices": (
        "measurement",
        "item,price\ntea,$3.50\ncake,$4.25\nsoup,$7.25",
        {},
        {"mean": 5, "n": 3},
    ),
}


def answered(source, page, answers):
    """The data, and the answers that were asked for."""
    given = {}
    while True:
        try:
            return read(source, page, given), given
        except Question as question:
            [answer] = (a for a in question.answers.values() if a.items() <= answers.items())
            given |= answer


@pytest.mark.parametrize(
    "form",
    [
        "clean",
        "semicolons",
        "tabs",
        "quoted",
        "crlf",
        "utf-16",
        "trailing separator",
        "stray spaces",
        "xlsx",
    ],
)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_is_right_or_asks_what_makes_it_right(shape, form):
    page, table, answers, expected = SHAPES[shape]
    reading, asked = answered(
        FORMS[form]([row.split(",") for row in table.splitlines()]), page, answers
    )
    assert asked == answers
    assert {name: float(reading.link[name]) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("source", "understood"),
    [
        ("100 m sprint;\nNr;Time\n1;12,5\n2;13,1", "mean 12.8. 1 row above the data skipped."),
        ("2024\nday,mass\n1,3\n2,5\n3,4", "mean 4. 1 row above"),
        ("temp\n21.5°C\n−0.5°C".encode(), "mean 10.5 (in °C)."),
        ("temp\n21.5°C\n0.5°C".encode("cp1252"), "mean 11 (in °C)."),
        (" [1] 58 59\n [3] 63", "3 measurements, mean 60."),
        ("dose\n5 mg\n7 mg", "2 measurements from “dose”, mean 6 (in mg)."),
        ("  weight group\n1   4.5  ctrl\n2   5.5  ctrl\n3   5  trt", "from “weight”, mean 5."),
        ("day,mass\n1,3\n2,5\n3,4\nSource: lab book", "mean 4. Row 5 left out."),
        ("気温、午前\n21.5\n23.0\n19.4\n".encode("shift-jis"), "from “気温、午前”, mean 21.3."),
    ],
)
def test_the_sentence_says_what_was_read(source, understood):
    assert (
        understood
        in read(
            source, "measurement", {"column": "Time"} if "Time" in str(source) else {}
        ).understood
    )


@pytest.mark.parametrize("gap", ["\t", " ", ";"])
def test_r_writes_no_heading_over_its_row_names(gap):
    table = '"a" "b"\n"x" 1.5 10.5\n"y" 2.5 20.5\n"z" 3.1 30.7\n'.replace(" ", gap)
    assert read(table, "measurement", {"column": "b"}).values == (10.5, 20.5, 30.7)


def test_any_row_of_headings_names_a_column():
    assert read(QUALTRICS, "measurement", {"column": "Q2"}).values == (12, 35, 20, 9)


@pytest.mark.parametrize("first", ["l7.4", "O3", "17.4x"])
def test_a_mistyped_first_value_is_no_heading_unasked(first):
    with pytest.raises(Question, match="row 1"):
        read(f"{first}\n16.9\n18.2", "measurement")


def xlsx(hidden):
    book = openpyxl.Workbook()
    book.active.title = "notes"
    sheet = book.create_sheet("data")
    for value in ("depth", 7.25, 100, 8.75):
        sheet.append([value])
    sheet.row_dimensions[3].hidden = hidden
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(hidden):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, value in enumerate(("depth", 7.25, 100, 8.75)):
        sheet.write(row, 0, value)
    sheet.row(2).hidden = hidden
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(hidden, repeats=1):
    def row(value, attributes=""):
        cell = f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f"<table:table-row{attributes}>{cell}</table:table-row>"

    rows = row(7.25) + row(100, ' table:visibility="collapse"' * hidden)
    rows += row(8.75, f' table:number-rows-repeated="{repeats}"')
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_workbooks_are_read_and_their_hidden_rows_asked_about(save):
    assert read(save(False), "measurement").values == (7.25, 100, 8.75)
    with pytest.raises(Question, match="hides 1 row"):
        read(save(True), "measurement")
    assert read(save(True), "measurement", {"hidden": "leave-out"}).values == (7.25, 8.75)
    assert read(save(True), "measurement", {"hidden": "keep"}).values == (7.25, 100, 8.75)


def test_an_ods_row_that_stands_for_millions_is_refused():
    with pytest.raises(DataError, match="1,000,000 rows"):
        read(ods(False, repeats=900_000_000), "measurement")


@pytest.mark.parametrize("row", [3, 5])
def test_a_formula_with_no_stored_value_is_named(row):
    book = openpyxl.Workbook()
    for value in ("depth", 7.25, 8.5, 8.75):
        book.active.append([None, value])
    book.active[f"B{row}"] = "=B2*2"
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match=f"Row {row}: .* no stored value"):
        read(file.getvalue(), "measurement")
