"""What version 1.0.0 promised keeps working: its links, its JSON keys and its command's options.

Links sit in slides and course sites for years. released_links.jsonl holds those of that version's
manual, and some for every page, view and setting, with the JSON that commit 5109bc5 gave for them.
Never regenerate it. "*" stands for what may change: samplers' results, and simulated hits.
"""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from core.scenarios.links import split_link

LINES = Path(__file__).with_name("released_links.jsonl").read_text("utf-8").splitlines()
RELEASED = {link: case["json"] for case in map(json.loads, LINES) for link in case["links"]}


def nearly(number):
    return pytest.approx(number, rel=1e-6, abs=1e-12)


def differences(old, new, path=""):
    """Where `new` has lost or changed something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, part in old.items():
            if key in new:
                yield from differences(part, new[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, parts in enumerate(zip(old, new, strict=True)):
            yield from differences(*parts, f"{path}.{index}")
    elif old != "*" and new != (nearly(old) if isinstance(old, int | float) else old):
        yield f"{path} was {old}, and is {new}"


def test_a_changed_or_lost_value_is_noticed():
    old = {"a": {"b": [1.0, None]}, "c": "*", "d": "*"}
    assert list(differences(old, {"a": {"b": [1, None], "new": 2}, "c": 3, "d": None})) == []
    assert list(differences(old, {"a": {"b": [1.0001, 0]}, "c": 3})) == [
        ".a.b.0 was 1.0, and is 1.0001",
        ".a.b.1 was None, and is 0",
        ".d is gone",
    ]


@pytest.mark.parametrize("link", RELEASED)
def test_a_released_link_opens_and_gives_its_values(opened, exported, link):
    page, scenario = opened(link)
    assert not scenario.faults
    assert page.view(scenario).name == dict(split_link(link)[1]).get("view", page.views[0].name)
    screen = page.screen(scenario)
    assert screen.figures or screen.stats or screen.blocks
    assert list(differences(RELEASED[link], exported(link))) == []


@pytest.mark.parametrize(
    ("content", "options", "total", "n"),
    [
        ("emails;calls\n9;3\n8;5\n", "--column calls", 8, 2),
        ("emails;calls\n9;3\n8;5\n", "--column 1", 17, 2),
        ("9;3\n8;5\n", "--column all", 25, 4),
        ("1,234\n2,000\n", "--comma thousands", 3234, 2),
        ("1,000\n2,000\n", "--comma decimal", 3, 2),
        ("198,205", "--comma separator", 403, 2),
        ("1.000\n2.000\n", "--point thousands", 3000, 2),
        ("1.000\n2.000\n", "--point decimal", 3, 2),
        ("1 000", "--space thousands", 1000, 1),
        ("1 000", "--space separator", 1, 2),
        ("2024\n3\n5\n", "--header yes", 8, 2),
        ("2024\n3\n5\n", "--header no", 2032, 3),
    ],
)
def test_released_options_for_a_sample(exported, tmp_path, content, options, total, n):
    (tmp_path / "data.csv").write_text(content)
    report = exported("counts?shape=2&rate=1", "--data", tmp_path / "data.csv", *options.split())
    assert report["posterior"]["parameters"] == {"shape": 2 + total, "rate": 1 + n}


@pytest.mark.parametrize(
    ("content", "options", "successes", "failures"),
    [
        (
            "arm,won,seen\nred,1,10\nblue,3,20\n",
            "--control blue --visitors seen --rows totals",
            3,
            17,
        ),
        ("x,y,won\na,p,1\nb,p,0\na,q,1\nb,q,1\n", "--arm y --control q --rows visitor", 2, 0),
    ],
)
def test_released_options_for_two_arms(exported, tmp_path, content, options, successes, failures):
    (tmp_path / "data.csv").write_text(content)
    report = exported("ab?alpha=1&beta=1", "--data", tmp_path / "data.csv", *options.split())
    assert report["control"]["parameters"] == {"alpha": 1 + successes, "beta": 1 + failures}


def test_the_released_option_for_a_sheet(exported, tmp_path):
    book = Workbook()
    book.active.append([9])
    book.create_sheet("May").append([3])
    book.save(tmp_path / "data.xlsx")
    report = exported("counts?shape=2&rate=1", "--data", tmp_path / "data.xlsx", "--sheet", "May")
    assert report["posterior"]["parameters"] == {"shape": 5, "rate": 2}


@pytest.mark.parametrize("option", ["-o", "--output"])
def test_the_released_csv_columns(command, tmp_path, option):
    assert command("export", "coin", option, tmp_path / "coin.csv")[0] == 0
    assert (tmp_path / "coin.csv").read_text("utf-8-sig").startswith("name,value,figure,x,y,x2,y2")


def test_the_released_options_for_serving(command, capsys):
    with pytest.raises(SystemExit) as stop:
        command("--host", "127.0.0.1", "--port", "8600", "--help")
    assert stop.value.code == 0
    assert {"--host", "--port"} <= set(capsys.readouterr().out.split())
