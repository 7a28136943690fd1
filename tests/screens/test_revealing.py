"""Nothing that is yet to be revealed shows on the screen, or in what Share saves."""

import csv
import io
import re

import pytest

import pages
from core.charts.rows import figure_at_rest
from core.screens import files
from core.ui.share import share_dialog

# Two sets of data for each page, far apart.
DATA = {
    "coin": ("heads=7&flips=10&added=3:4", "heads=4&flips=23&added=1:9"),
    "die": ("sixes=8&rolls=20&others=2,3,2,3,2", "sixes=1&rolls=16&others=3,3,3,3,3"),
    "counts": ("data=3,5,4", "data=2,4,2,3,4"),
    "waiting": ("data=12,15,8", "data=3,4.5,11,2"),
    "measurement": ("data=104,118", "data=95,97,91"),
    "ab": ("control=10&treatment=15", "control=31&treatment=12&control_n=140"),
    "medical": ("results=pos", "results=neg,neg"),
    "table": ("heads=7", "heads=2&flips=13"),
    "mixture": ("heads=7", "heads=2&flips=13"),
    "objective": ("heads=7&mean=110", "heads=2&flips=13&mean=93&n=7"),
    "sampling": ("data=104,118", "data=95,97,91"),
}
# Left to themselves, these follow the scale of the data.
FIXED = {"more": "&rival_mean=0.3&rival_strength=5&gap=0.1", "priors": "&priors=0.3:5"}
STAGED = [(name, v.name) for name in DATA for v in pages.load(name).views if v.name != "guess"]


@pytest.mark.parametrize(("name", "view"), STAGED)
def test_the_prior_stage_reads_the_same_whatever_the_data(opened, shown, name, view):
    link = f"{name}?view={view}&present=1&reveal=prior{FIXED.get(view, '')}"
    one, other = (shown(f"{link}&{data}") for data in DATA[name])
    assert one == other
    one, other = (page.screen(s).figures for page, s in (opened(f"{link}&{d}") for d in DATA[name]))
    assert list(map(figure_at_rest, one)) == list(map(figure_at_rest, other))


@pytest.mark.parametrize(("name", "view"), STAGED)
def test_the_data_stage_holds_no_answer(opened, name, view):
    page, scenario = opened(f"{name}?view={view}&present=1&reveal=data")
    screen = page.screen(scenario)
    assert not screen.blocks
    assert not screen.lead
    assert {stat.value for stat in screen.stats if stat.ink == "posterior"} <= {"?"}
    assert b"posterior" not in files.file(page, scenario, "csv")


@pytest.mark.parametrize(
    "name", ["coin", "die", "medical", "counts", "waiting", "measurement", "ab"]
)
@pytest.mark.parametrize("problem", [1, 2])
def test_what_is_shared_of_a_guess_has_the_question_and_not_the_answer(opened, name, problem):
    link = f"{name}?view=guess&problem={problem}&guess=0.123"
    (page, asked), (_, locked) = opened(link), opened(f"{link}&committed=1")
    answer = page.screen(page.posed(locked)).stats[1].value

    def values(scenario):
        rows = csv.DictReader(io.StringIO(files.file(page, scenario, "csv").decode("utf-8-sig")))
        return [float(row["value"]) for row in rows if row["value"]]

    assert values(asked) == []
    assert pytest.approx(float(answer), abs=0.051) in values(locked)
    written = " ".join(re.findall(">([^<]+)</text>", files.file(page, asked, "svg").decode()))
    assert f"Problem {problem}:" in written
    assert answer not in written
    assert "Python" not in share_dialog(page, asked, page.screen(page.posed(asked)), "http://a/")


def test_own_data_bring_back_the_links_own_problem(opened):
    page, scenario = opened("coin?problem=3&guess=0.4&committed=1")
    assert not page.edit(scenario, {"heads": "2"}).keys() & {"problem", "guess", "committed"}
