"""The `priorlab export` command."""

import csv
import io
import json
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import mpmath
import pytest

import pages
from tests.harness import ROOT


def test_a_line_for_each_link_without_loading_streamlit():
    script = "import launcher, sys; launcher.main(); assert 'streamlit' not in sys.modules"
    command = [sys.executable, "-c", script, "export", "coin", "die?rolls=30"]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    assert [json.loads(line)["n"] for line in output.splitlines()] == [10, 30]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["coin", "coin?heads=12"], "heads = 12"),
        (["cion"], "Did you mean coin?"),
        (["http://[bad/coin"], "no link"),
        (["coin", "--data", "missing.csv"], "missing.csv"),
        (["coin", "--column", "a"], "--column goes with --data"),
        (["medical", "--data", __file__], "takes no data file"),
        (["coin", "-o", "figure.gif"], "must end in svg"),
        (["coin", "die", "-o", "figure.svg"], "one link"),
        (["coin?view=hand&flips=0", "-o", "figure.svg"], "needs data"),
    ],
)
def test_bad_input_is_named_and_prints_no_json(command, arguments, named):
    status, output, messages = command("export", *arguments)
    assert (status, output) == (2, "")
    assert named in messages


def test_data_from_a_file_replace_those_of_the_link(command, exported, tmp_path):
    file = tmp_path / "desk.csv"
    file.write_text("emails;calls\n9;3\n8;5\n7;4\n")
    status, _, messages = command("export", "counts", "--data", file)
    assert status == 2
    assert all(word in messages for word in ("--column", "emails", "calls"))
    report = exported("counts?data=1,2&shape=3", "--data", file, "--column", "calls")
    assert report["posterior"]["parameters"] == {"shape": 15, "rate": 4}


@pytest.mark.parametrize("name", pages.NAMES)
def test_every_page_saves_a_figure_with_its_marks(command, tmp_path, name):
    assert command("export", name or "/", "-o", tmp_path / "chart.svg")[0] == 0
    source = (tmp_path / "chart.svg").read_text()
    assert "var(--" not in source
    assert "NaN" not in source
    groups = (g for g in ElementTree.fromstring(source).iter() if "role-mark" in g.get("class", ""))
    assert sum(len(group) for group in groups if "mark-text" not in group.get("class")) > 3


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF")])
def test_other_formats(command, tmp_path, kind, start):
    command("export", "die", "-o", tmp_path / f"chart.{kind}")
    assert (tmp_path / f"chart.{kind}").read_bytes().startswith(start)


def test_the_csv_holds_the_numbers_and_the_curves(command, tmp_path):
    command("export", "die", "-o", tmp_path / "die.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "die.csv").read_text("utf-8-sig"))))
    assert {row["name"]: row["value"] for row in rows}["posterior.mean"] == "0.3125"
    curve = [(float(row["x"]), float(row["y"])) for row in rows if row["name"] == "posterior"]
    assert len(curve) > 100
    for x, y in curve:
        assert y == pytest.approx(float(x**9 * (1 - x) ** 21 / mpmath.beta(10, 22)))


@pytest.mark.parametrize(
    ("page", "content", "options", "n"),
    [
        ("counts", "parcels\n6\n2\n9\n4\n21\n", ["--leave-out 6", "--keep 6"], [4, 5]),
        (
            "coin",
            "thumb\nleft up\nright\nleft up\n",
            ["--success 'left up'", "--success right"],
            [3, 3],
        ),
        (
            "coin",
            "hits,throws\n7,10\n4,12\n",
            ["--column hits --visitors throws", "--column hits --failures throws"],
            [22, 33],
        ),
        (
            "counts --column x",
            "x,weeks\n0,19\n1,17\n2,10\n",
            ["--count weeks", "--count none"],
            [46, 3],
        ),
    ],
)
def test_a_question_lists_options_that_answer_it(
    command, exported, tmp_path, page, content, options, n
):
    (file := tmp_path / "data.csv").write_text(content)
    arguments = [*page.split(), "--data", file]
    status, output, messages = command("export", *arguments)
    assert (status, output) == (2, "")
    for option, size in zip(options, n, strict=True):
        assert f"\n  {option}" in messages
        assert exported(*arguments, *shlex.split(option))["n"] == size


def test_rows_are_left_out_by_number(command, exported, tmp_path):
    (file := tmp_path / "data.csv").write_text("calls\n3\n1\nlots\n5\n8\n9\n4\n")
    assert "--leave-out 4" in command("export", "counts", "--data", file)[2]
    assert exported("counts", "--data", file, "--leave-out", "4,6-7")["n"] == 4
    assert (
        "both" in command("export", "counts", "--data", file, "--leave-out", "4", "--keep", "4")[2]
    )
