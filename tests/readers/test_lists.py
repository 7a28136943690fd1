"""Typed and pasted data."""

import subprocess
import sys
from pathlib import Path

import pytest

from core import readers
from core.readers import DataError, Question
from tests.readers.as_page import read


@pytest.mark.parametrize(
    "text",
    [
        *["3 5 4", "3, 5, 4", "3,5,4", "3;5;4", "3\n5\n4\n", "3\t5\t4", "  3   5 4  ", "3, 5 4"],
        *["c(3, 5, 4)", "c(3,5,4)", "[3, 5, 4]", "x <- c(3L, 5L,\n 4L)", "np.array([3, 5, 4])"],
        *["[3 5 4]", "3.0 5.0 4.0", "3e0 0.5E1 4", "3, 5, 4,", "3,\n5,\n4", "calls\t3\t5\t4"],
        *["calls: 3 5 4", "calls\n3,5,4", "daily calls\n3 5 4 ", "```\n3\n5\n4\n```", "３ 5 4"],
        *["3,0; 5,0; 4,0", '"3","5","4"', "\n\n3\r\n5\r\n4", "number of calls\n3\n5\n4", "3,5, 4"],
    ],
)
def test_counts(text):
    reading = read(text, "counts")
    assert reading.link == {"total": "12", "n": "3"}
    assert reading.values == (3, 5, 4)


@pytest.mark.parametrize(
    "text",
    [
        *["HTHH", "hthh\n", "H T H H", "H, T, H, H", "HT HH", "HT\nHH", "H\nTHH", "H THH"],
        *["heads tails Heads HEADS", "1 0 1 1", "1,0,1,1", "yes no yes yes", "y\nn\ny\ny"],
        *["TRUE\nFALSE\nTRUE\nTRUE", "T F T T", "1.0 0.0 1.0 1.0", "['H', 'T', 'H', 'H']"],
        *['c("H", "T", "H", "H")', "heads\n1\n0\n1\n1", "tails\n0\n1\n0\n0", "flips\nHTHH"],
        *["heads\ntails\nheads\nheads", "tails\nheads\nheads\nheads", "heads,3\ntails,1"],
        *["side,count\nH,3\nT,1", "trial,flip\n1,H\n2,T\n3,H\n4,H", "n\ny\ny\ny", "H, T H H"],
    ],
)
def test_coin(text):
    assert read(text, "coin").link == {"heads": "3", "flips": "4"}


@pytest.mark.parametrize(
    "text",
    [
        "6 1 6 3 2 6 5",
        "roll\n6.0\n1\n6\n3\n2\n6\n5",
        "6,1,6,3,2,6,5",
        "trial,face\n1,6\n2,1\n3,6\n4,3\n5,2\n6,6\n7,5",
        "face,count\n1,1\n2,1\n3,1\n4,0\n5,1\n6,3",
    ],
)
def test_die(text):
    assert read(text, "die").link == {"sixes": "3", "rolls": "7", "others": "1,1,1,0,1"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,512; 1,204; 0,123", (0.512, 1.204, 0.123)),
        ("0,512 1,204 0,123", (0.512, 1.204, 0.123)),
        ("0,512, 1,204, 0,123", (0.512, 1.204, 0.123)),
        ("weight\n0,512\n1,204", (0.512, 1.204)),
        ("3,5\n4\n2,25", (3.5, 4, 2.25)),
        ("−1.5 2e3 +.5 1E−2", (-1.5, 2000, 0.5, 0.01)),
        ("1,234.5\t2,000", (1234.5, 2000)),
        ("1.234,5; 2.000", (1234.5, 2000)),
        ("1\u202f234,5; 7", (1234.5, 7)),
        ("weight\n1 234,5\n987", (1234.5, 987)),
        ("1'234.5\n1’000", (1234.5, 1000)),
        ("1.234 2.345", (1.234, 2.345)),
        ("1.5,2.5", (1.5, 2.5)),
        ("98 102 105", (98, 102, 105)),
        ("name weight\nA 1,5\nB 2,5", (1.5, 2.5)),
        ("7", (7,)),
    ],
)
def test_measurements(text, values):
    reading = read(text, "measurement")
    assert reading.values == values
    assert float(reading.link["mean"]) == pytest.approx(sum(values) / len(values), rel=1e-15)


@pytest.mark.parametrize(
    ("text", "kind", "name", "readings"),
    [
        ("3,5", "measurement", "comma", {"decimal": (3.5,), "separator": (3, 5)}),
        ("1,234", "counts", "comma", {"thousands": (1234,), "separator": (1, 234)}),
        (
            "1,234",
            "measurement",
            "comma",
            {"decimal": (1.234,), "thousands": (1234,), "separator": (1, 234)},
        ),
        ("x\n1,234\n2", "measurement", "comma", {"decimal": (1.234, 2), "thousands": (1234, 2)}),
        ("1,2, 3", "measurement", "comma", {"decimal": (1.2, 3), "separator": (1, 2, 3)}),
        ("3.000\n2", "counts", "point", {"decimal": (3, 2), "thousands": (3000, 2)}),
        (
            "1 204, 1 180",
            "counts",
            "space",
            {"thousands": (1204, 1180), "separator": (1, 204, 1, 180)},
        ),
        ("1 000", "counts", "space", {"thousands": (1000,), "separator": (1, 0)}),
        ("3 5\n4 6", "counts", "column", {"all": (3, 5, 4, 6), "1": (3, 4), "2": (5, 6)}),
    ],
)
def test_two_readings_get_a_question(text, kind, name, readings):
    with pytest.raises(Question) as asked:
        read(text, kind)
    assert asked.value.name == name
    assert name in readers.QUESTIONS
    assert {c: read(text, kind, {name: c}).values for c in asked.value.choices} == readings


@pytest.mark.parametrize("text", ["104,5\n117,5", "weight, kg\n104,5\n117,5"])
def test_a_column_of_decimal_commas_could_be_two_columns(text):
    with pytest.raises(Question, match="104,5"):
        read(text, "measurement")
    assert read(text, "measurement", {"comma": "decimal"}).values == (104.5, 117.5)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("3 -5 4", "counts", "Value 2: “-5” is negative"),
        ("3\n2.5\n4", "counts", "Row 2: “2.5” is not a whole number"),
        ("calls\n3\n2,5", "counts", "Row 3: “2,5” is not a whole number"),
        ("3\n\nfive\n4", "counts", "Row 3: “five” is not a number"),
        ("five\n3\n4", "counts", "row 1 .“five”"),
        ("3x\n3\n4", "counts", "row 1 .“3x”"),
        ("abc 3 4", "counts", "Value 1: “abc”"),
        ("calls\nlots\n3\n4", "counts", "row 2 .“lots”"),
        ("1 2 7", "die", "Value 3: “7” is not a roll"),
        ("0 2 6", "die", "Value 1: “0” is not a roll"),
        ("H T X", "coin", "Value 3: “X” is a third outcome"),
        ("H T 1", "coin", "Value 3: “1” is a third outcome"),
        ("1 0 2", "coin", "Value 3: “2”"),
        ("1 inf", "measurement", "“inf” is not a number"),
        ("1 1e999", "measurement", "“1e999” is too large"),
        ("1e308 1e308", "measurement", "“1e308” is too large"),
        ("1 10²", "measurement", "“10²” is not a number"),
        ("1.5; 2.5; 3,5", "measurement", "“3,5” uses points or commas differently"),
        ("600000000 600000000", "counts", "add up to 1,200,000,000"),
        ("- 1.5\n- 2.5", "measurement", "Row 1: “-” stands apart from “1.5”"),
        ("A 104.5 g\nB 1.2 kg", "measurement", "Row 2: “kg” is not the unit"),
        ("5 g\n4 g\n1.2 kg", "measurement", "Row 3: “1.2 kg” is not in g"),
        ("5%\n6%", "counts", "Row 1: “5%”"),
        ("3,05", "counts", "“3,05” is not a whole number"),
        ("number of calls\nlots\n3\n4", "counts", "row 2 .“lots”"),
        (" \n", "counts", "no data"),
        ("c()", "counts", "no data"),
        ("NA NA", "counts", "no data"),
    ],
)
def test_bad_values_are_named(text, kind, message):
    with pytest.raises(DataError, match=message):
        read(text, kind)


def test_tallies():
    assert read("heads: 7\ntails: 3", "coin").link == {"heads": "7", "flips": "10"}
    assert read("1 10\n2 12\n3 9\n4 8\n5 7\n6 11", "die").link["others"] == "10,12,9,8,7"


def test_missing_values_are_counted():
    assert read("3, NA, , 4", "counts").understood == "2 counts, total 7. 2 empty cells left out."


def test_values_are_kept_up_to_200():
    assert len(read("1 " * 200, "counts").values) == 200
    assert read("1 " * 201, "counts").values is None


def test_importing_loads_no_heavy_library():
    code = "import sys, core.readers; assert not {'pandas', 'pyarrow'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize(
    "text", ["12 0 13.5", "12; 0; 13,5", "bus,wait\n1,12 min\n2,0 min\n3,13.5 min\nTotal,25.5 min"]
)
def test_waits(text):
    assert read(text, "waiting").link == {"total": "25.5", "n": "3"}


def test_a_negative_wait_is_named():
    with pytest.raises(DataError, match="Row 3: “-4” is negative"):
        read("wait\n3\n-4\n5", "waiting")
