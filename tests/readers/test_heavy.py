"""Small inputs that ask for much work: refused by a limit, or read in proportion to their size."""

import pickle
import subprocess
import sys
from functools import partial

import pytest

import pages
from core.readers import DataError, Question
from tests.harness import ROOT
from tests.readers.as_page import read
from tests.readers.fuzz import LINEAR, growth
from tests.readers.workbooks import number, row, shared, workbook

WIDE = ",".join("1" * 1000) + "\n"


def far_cell(column, index):
    return row(1, number("A1", 3)) + row(index, number(f"{column}{index}", 1))


def note_filled_down(rows):
    cells = (row(i, number(f"A{i}", 3), shared(f"B{i}", 0)) for i in range(1, rows + 1))
    return workbook("".join(cells), texts=["note " * 6400])


# Each input, and what its refusal says.
PAST_A_LIMIT = {
    "a long note filled down": (lambda: note_filled_down(20_000), "25 MB of text"),
    "a far cell": (lambda: workbook(far_cell("XFD", 600)), "2,500,000 cells"),
    "far cells on many sheets": (
        lambda: workbook(*[far_cell("ALL", 2000)] * 50),
        "2,500,000 cells",
    ),
    "cells without places": (
        lambda: workbook(row(1, "<c><v>1</v></c>" * 900) + row(900_000, "<c><v>1</v></c>")),
        "2,500,000 cells",
    ),
    "many sheets": (lambda: workbook(*[""] * 251), "250 sheets"),
    "wide rows, then short ones": (lambda: WIDE * 200 + "1\n" * 100_000, "10,000,000 cells"),
    "wide rows, then empty ones": (lambda: WIDE * 200 + "\n" * 100_000 + "1", "10,000,000 cells"),
    "one wide row first": (lambda: WIDE + "1\n" * 100_000, "10,000,000 cells"),
    "one wide row last": (lambda: "1,2\n" * 100_000 + WIDE, "10,000,000 cells"),
    "very wide rows": (lambda: ("1," * 20_000 + "\n") * 200, "1,000 columns"),
    "an endless row": (lambda: "12," * 3_000_000, "1,000,000 rows"),
    "an endless list": (lambda: "[" + "12," * 3_000_000 + "]", "1,000,000 rows"),
    "mixed line ends": (lambda: "1\n" + "1\r" * 3_000_000, "1,000,000 rows"),
}

MEASURE = """
import pickle, re, sys
from pathlib import Path
from core import readers
from tests.readers.as_page import read

def kilobytes(field):
    return int(re.search(field + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

read("1 2", "counts")
outcomes = {}
for name, source in pickle.load(sys.stdin.buffer).items():
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = kilobytes("VmRSS")
    try:
        said = read(source, "counts").understood
    except readers.DataError as error:
        said = str(error)
    outcomes[name] = said, (kilobytes("VmHWM") - before) / 1024
pickle.dump(outcomes, sys.stdout.buffer)
"""


def test_a_refusal_names_its_limit_and_takes_little_memory():
    sources = pickle.dumps({name: make() for name, (make, _) in PAST_A_LIMIT.items()})
    output = subprocess.check_output([sys.executable, "-c", MEASURE], input=sources, cwd=ROOT)
    outcomes = pickle.loads(output)
    for name, (_, limit) in PAST_A_LIMIT.items():
        said, megabytes = outcomes[name]
        assert limit in said, name
        assert megabytes < 60, name


@pytest.mark.parametrize(
    ("source", "total", "n"),
    [
        (note_filled_down(500), 1500, 500),
        (workbook(far_cell("Z", 5000)), 3, 1),
        (workbook("<row><c><v>2</v></c><c><v>5</v></c></row>" * 300), 600, 300),
        (WIDE * 200 + "2\n" * 1000, 2200, 1200),
        ("1,2\n" * 60_000 + "3,4,5\n6\n", 60_009, 60_002),
    ],
    ids=["a note", "a far cell", "cells without places", "short rows", "a late long row"],
)
def test_their_like_below_the_limits_are_read(source, total, n):
    assert read(source, "counts", {"column": "1"}).link == {"total": str(total), "n": str(n)}


THETAS = pages.load("table").form.fields["thetas"]
COIN, COUNTS = (partial(read, page=kind) for kind in ("coin", "counts"))


@pytest.mark.parametrize(
    ("reader", "make", "size"),
    [
        (COIN, lambda n: "```" + "HT" * n, 3000),
        (COUNTS, lambda n: "1" + "\u0301" * n + "\u0316" * n + "\n2", 3000),
        (COUNTS, lambda n: (",".join("1" * n) + "\n") * 2, 125),
        (COUNTS, lambda n: "1,2\n" * 200 + "1\n" * n, 5000),
        (THETAS.typed, lambda n: "0.5" + " " * n + "0.8", 600),
    ],
    ids=["an open fence", "accents", "columns", "short rows", "spaces in a list"],
)
def test_time_grows_in_proportion(reader, make, size):
    assert growth(reader, make, size) < LINEAR


@pytest.mark.parametrize("text", ["```3 5 4```", "```csv\n3\n5\n4\n```\n"])
def test_a_fence_takes_no_value_with_it(text):
    assert COUNTS(text).values == (3, 5, 4)


def test_a_question_crosses_to_another_process():
    with pytest.raises(Question) as asked:
        read("3,5", "measurement")
    copy = pickle.loads(pickle.dumps(asked.value))
    assert isinstance(copy, DataError)
    assert (str(copy), vars(copy)) == (str(asked.value), vars(asked.value))
