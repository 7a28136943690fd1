"""Numbers typed in the pages' boxes."""

import pytest

import pages
from core.readers import DataError, Question
from core.scenarios.fields import LONGEST_TYPED, ListOf, Number
from tests.readers.as_page import read

FIELDS = {f"{page}.{n}": f for page in pages.NAMES for n, f in pages.load(page).form.fields.items()}
BOXES = {box: field for box, field in FIELDS.items() if isinstance(field, Number | ListOf)}


def value(box, text, **answers):
    field = BOXES[box]
    return field.read(field.typed(text, answers)[field.name])


@pytest.mark.parametrize(
    ("box", "text", "expected"),
    [
        ("medical.prevalence", "1/1,000", 0.001),
        ("medical.prevalence", "1/10,000", 0.0001),
        ("medical.prevalence", "1 in 1,000", 0.001),
        ("medical.prevalence", "3 out of 1 000 000", 3e-6),
        ("medical.prevalence", "1 / 1'000", 0.001),
        ("medical.prevalence", "1,5/1,000", 0.0015),
        ("medical.prevalence", "1/1.000.000", 1e-6),
        ("medical.prevalence", "0.5", 0.005),
        ("medical.prevalence", "0,5 %", 0.005),
        ("medical.prevalence", "５％", 0.05),
        ("medical.sensitivity", "99,999", 0.99999),
        ("coin.prior_mean", " 0,250 ", 0.25),
        ("coin.prior_mean", "1 in 6", 1 / 6),
        ("coin.prior_strength", "1,000,000", 1e6),
        ("coin.prior_strength", "1.234", 1.234),
        ("coin.flips", "12,000", 12000),
        ("coin.flips", "1.234", 1234),
        ("coin.added", "21:30,5:10", ((21, 30), (5, 10))),
        ("coin.added", "21 : 1,000; 1", ((21, 1000), (1, 1))),
        ("coin.added", "100:200,300:400", ((100, 200), (300, 400))),
        ("coin.priors", "0,5:10, 1 in 6:12", ((0.5, 10), (1 / 6, 12))),
        ("measurement.added", "104,5 117,5", ((104.5, 1), (117.5, 1))),
        ("measurement.added", "104, 5", ((104, 1), (5, 1))),
        ("table.thetas", "0,5", (0.5,)),
        ("table.thetas", "0,5, 0,8", (0.5, 0.8)),
        ("table.thetas", "0,0.5,1", (0, 0.5, 1)),
        ("table.thetas", "1/1,000, 50 %", (0.001, 0.5)),
        ("table.thetas", "0.5" + " " * 4000 + "0.8", (0.5, 0.8)),
        ("table.weights", "1，2", (1, 2)),
        ("elicit.also", "3,5", (3, 5)),
        ("die.others", "100,200,300,400,500", (100, 200, 300, 400, 500)),
        ("medical.results", "pos  neg;pos,−", ("pos", "neg", "pos", "neg")),
        ("counts.data", "198,205,210,190,202", (198, 205, 210, 190, 202)),
        ("counts.data", "c(3, 5, 4)", (3, 5, 4)),
        ("counts.data", "3 5\n4 6", (3, 5, 4, 6)),
        ("measurement.data", "104,118,100,121", (104, 118, 100, 121)),
        ("measurement.data", "0,512; 1,204; 0,123", (0.512, 1.204, 0.123)),
        ("measurement.data", "1.0000000000000002", (1.0000000000000002,)),
    ],
    ids=lambda part: str(part)[:30],
)
def test_one_reading(box, text, expected):
    assert value(box, text) == expected


@pytest.mark.parametrize(
    ("box", "text", "readings"),
    [
        ("coin.prior_strength", "1,000", {"1": 1, "1000": 1000}),
        ("coin.prior_strength", "1.000", {"1": 1, "1000": 1000}),
        ("coin.flips", "12.000", {"12": 12, "12000": 12000}),
        ("medical.prevalence", "1/1.000", {"1/1": 1, "1/1000": 0.001}),
        ("coin.priors", "0.5:1,500", {"0.5:1.5": ((0.5, 1.5),), "0.5:1500": ((0.5, 1500),)}),
        ("table.thetas", "0,1", {"0.1": (0.1,), "two values: 0 and 1": (0, 1)}),
        ("mixture.alphas", "1 200, 5", {"1200": (1200, 5), "two values: 1 and 200": (1, 200, 5)}),
        (
            "measurement.added",
            "104,5",
            {"104.5": ((104.5, 1),), "two values: 104 and 5": ((104, 1), (5, 1))},
        ),
        (
            "counts.data",
            "198,205, 210,190",
            {"198205": (198205, 210190), "two values: 198 and 205": (198, 205, 210, 190)},
        ),
        (
            "counts.data",
            "198,205,210",
            {"198205210": (198205210,), "3 values: 198, 205, 210": (198, 205, 210)},
        ),
        (
            "measurement.data",
            "104,98, 97,99",
            {"104.98": (104.98, 97.99), "two values: 104 and 98": (104, 98, 97, 99)},
        ),
    ],
)
def test_each_choice_gives_what_its_label_says(box, text, readings):
    with pytest.raises(Question) as asked:
        value(box, text)
    question = asked.value
    assert str(question).split("“")[1].split("”")[0] in text
    got = {label: value(box, text, **{question.name: c}) for c, label in question.choices.items()}
    assert got == readings


def test_a_thousand_past_the_limit_does_not_become_one():
    with pytest.raises(Question):
        value("sampling.slope_sd", "1,000")
    with pytest.raises(DataError, match="“1,000” must be from 1 to 200"):
        value("table.rows", "1,000")


@pytest.mark.parametrize(
    ("box", "text", "message"),
    [
        ("medical.prevalence", "150", "prevalence = “150” must be"),
        ("medical.prevalence", "2,000 in 1,000", "“2,000 in 1,000” must be"),
        ("medical.prevalence", "1 in a million", "“1 in a million” is not a number"),
        ("medical.prevalence", "1/1,00", "“1/1,00” is not a number"),
        ("medical.prevalence", "1/1,0000", "“1/1,0000” is not a number"),
        ("coin.flips", "2,5", "“2,5” must be a whole number"),
        ("coin.flips", "10²", "“10²” is not a number"),
        ("coin.flips", "", "is empty"),
        ("coin.added", "2,000:1,000; 1", "holds “2,000:1,000”, which has more successes"),
        ("table.thetas", "0,5; 1,5", "holds “1,5”, which must be"),
        ("table.thetas", "1/1,000,1/2", "“1/1,000,1/2”, which is not a number"),
        ("counts.data", "1,000,2,000", "“1,000,2,000” is not a number"),
        ("sampling.data", "2.000.000,5; 3", "holds “2.000.000,5”, which must be"),
        ("sampling.data", "1 " * 300, "must list 1 to 20 values, not 300"),
    ],
    ids=lambda part: part[:30],
)
def test_a_message_quotes_what_was_typed(box, text, message):
    with pytest.raises(DataError) as refused:
        value(box, text)
    assert message in str(refused.value)
    assert not isinstance(refused.value, Question)


@pytest.mark.parametrize(
    "text", ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1’234.5", "＋1234,5", "1,2345e3"]
)
def test_boxes_and_files_share_their_notations(text):
    answers = {"space": "thousands"}
    assert value("measurement.mean", text) == 1234.5
    assert value("table.weights", f"{text}; 7", **answers) == (1234.5, 7)
    assert value("measurement.data", f"{text}; 7") == (1234.5, 7)
    assert read(f"id;x\na;{text}\nb;7".encode(), "measurement").values == (1234.5, 7)


@pytest.mark.parametrize("box", BOXES)
def test_every_box_takes_back_what_it_shows_and_has_a_limit(box):
    field = BOXES[box]
    if default := field.default_in({}):
        assert value(box, field.shown(default)) == field.read(default)
    with pytest.raises(DataError, match="up to 5,000 characters"):
        field.typed("1" * (LONGEST_TYPED + 1))


@pytest.mark.parametrize(
    ("box", "text", "shown"),
    [
        ("measurement.mean", "100000.0275", "100000.0275"),
        ("coin.prior_mean", "123456/1000000", "123456/1000000"),
        ("medical.sensitivity", "0.99999999999999", "99.999999999999"),
        ("medical.prevalence", "0.07", "7"),
        ("medical.prevalence", "1/2%", "0.5"),
        ("medical.prevalence", "1", "100"),
        ("measurement.data", "1/4,50%", "0.25, 0.5"),
    ],
)
def test_a_box_shows_every_digit(box, text, shown):
    assert BOXES[box].shown(text) == shown
    assert value(box, shown) == BOXES[box].read(text)
