"""The manual's links open, show the figures that it quotes, and cover every setting."""

import re

import pytest

import pages
from tests.harness import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LECTURES = re.findall(
    r"\((http://localhost:8501/.*?)\): (.*)", (ROOT / "docs" / "lectures.md").read_text("utf-8")
)


@pytest.mark.parametrize(("link", "line"), LECTURES, ids=[link[22:] for link, _ in LECTURES])
def test_a_lecture_link_shows_what_its_line_says(opened, shown, link, line):
    assert opened(link)[1].faults == ()
    page = shown(link)
    quoted = re.findall(r"(?:Beta|Gamma)\(.*?\)|−?\d+\.\d+", line)
    assert [figure for figure in quoted if figure not in page] == []


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_between_files_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


@pytest.mark.parametrize("name", pages.NAMES)
def test_every_setting_and_view_is_documented(name):
    manual, page = (ROOT / "docs" / "links.md").read_text("utf-8"), pages.load(name)
    names = [*page.form.fields, *(view.name for view in page.views if len(page.views) > 1)]
    assert [name for name in names if not re.search(f"`{name}[`=]", manual)] == []


def test_the_worked_examples_of_the_architecture_run(capsys):
    manual, names = (ROOT / "docs" / "architecture.md").read_text("utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(block, names)
    assert capsys.readouterr().out.startswith("0.096")
    page, fleets = names["PAGE"], range(60, 201)
    scenario = page.form.read([])
    mean = sum(1 / n for n in fleets) / sum(1 / n**2 for n in fleets)
    assert page.screen(scenario).headline == f"Posterior mean: {mean:.1f}"
    assert page.report(scenario)["probabilities"].sum() == pytest.approx(1)
