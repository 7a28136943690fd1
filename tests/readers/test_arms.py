"""The layouts of an A/B test."""

import pytest

from core.readers import DataError, Question
from tests.readers.as_page import read

LINK = {"control": "2", "control_n": "10", "treatment": "7", "treatment_n": "10"}


def visits(control="control", treatment="treatment", yes="1", no="0"):
    return "".join(
        f"{treatment},{yes if i < 7 else no}\n{control},{yes if i < 2 else no}\n" for i in range(10)
    )


@pytest.mark.parametrize(
    "text",
    [
        visits(),
        visits("A", "B", "yes", "no"),
        visits("Variant A", "Variant B", "TRUE", "FALSE"),
        visits("old page", "new page", "converted", "not converted"),
        "arm,success\n" + visits(),
        "id,group,bought\n" + "".join(f"{i},{x}\n" for i, x in enumerate(visits().split())),
        "arm,conversions,visitors\ncontrol,2,10\ntreatment,7,10",
        "arm,n,converted\ntreatment,10,7\ncontrol,10,2",
        "arm;visitors;sales;rate\nA;10;2;0,2\nB;10;7;0,7",
        "arm,successes,failures\ncontrol,2,8\ntreatment,7,3",
        "arm,sales,n\nA,2,10\nB,7,10\nTotal,9,20",
        "control 2 10\ntreatment 7 10",
        "day,arm,users,sales\n1,A,5,0\n1,B,5,4\n2,A,5,2\n2,B,5,3",
        "arm,converted,count\nA,yes,2\nA,no,8\nB,yes,7\nB,no,3",
        "arm,converted,n\nA,1,2\nA,0,8\nB,1,7\nB,0,3",
        "control,treatment\n" + "1,1\n" * 2 + "0,1\n" * 5 + "0,0\n" * 3,
    ],
)
def test_layouts(text):
    assert read(text, "ab").link == LINK


def test_the_sentence_names_the_control():
    assert read("arm,bought\n" + visits("A", "B") + "A,NA", "ab").understood == (
        "Successes from “bought”: 2 of 10 in “A”, taken as the control; "
        "7 of 10 in “B”, taken as the treatment. 1 empty cell left out."
    )


@pytest.mark.parametrize(
    ("text", "name", "answer"),
    [
        (visits("red", "blue"), "control", "red"),
        ("arm,clicked,bought\n" + visits(yes="1,1", no="1,0"), "column", "bought"),
        ("arm,visits,bought\n" + visits(yes="3,1", no="2,0"), "rows", "visitor"),
    ],
)
def test_questions(text, name, answer):
    with pytest.raises(Question) as asked:
        read(text, "ab")
    assert asked.value.name == name
    assert answer in asked.value.choices
    assert read(text, "ab", {name: answer}).link == LINK


def test_the_control_can_be_overruled():
    assert read(visits("A", "B"), "ab", {"control": "b"}).link["control"] == "7"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (visits() + "other,1", "Row 21: “other” is a third arm"),
        ("contorl,1\n" + visits(), "Row 1: “contorl” is a third arm"),
        (visits() + "control,2", "Row 21: “2” is a third outcome"),
        ("arm,sales,n\nA,12,10\nB,7,10", "Row 2: “12” is more than the trials"),
        ("arm,rate,n\nA,0.2,10\nB,0.7,10", "A rate is not enough"),
        ("arm,sales,n\nA,2,2e9\nB,7,10", "Row 2: “2e9” is past the limit"),
        ("control,1\ncontrol,0", "only the arm “control”"),
        ("1\n0\n1", "needs a row per visitor"),
    ],
)
def test_messages(text, message):
    with pytest.raises(DataError, match=message):
        read(text, "ab")
