"""Whatever a link says, a page answers: no exception, no warning, no NaN."""

import json
import random
import re

import pytest

import pages
from core.scenarios.fields import Choice, Number
from core.scenarios.sweep import sweep
from core.screens import files
from core.screens.screen import Unanswerable
from core.text import frames_of
from tests.conftest import rendered

VIEWS = [(name, view.name) for name in pages.NAMES for view in pages.load(name).views]
NUMBERS = [
    "0",
    "1",
    "2",
    "0.001",
    "0.999",
    "1/3",
    "40",
    "1e6",
    "1e9",
    "-5",
    "1e-9",
    "1e12",
    "x",
    "",
]
LISTS = [
    "",
    "0",
    "1",
    "0,1",
    "0,0,0",
    "1e9",
    "3:4,0:1",
    "0.5:0",
    "neg,neg",
    "0.001,0.001",
    "1e9:1e9",
]


def random_link(page, view, rng):
    """Mostly values that are valid one by one, whatever they come to together."""
    own = [*page.fields, *next(v for v in page.views if v.name == view).fields]
    pairs = [("view", view)]
    for field in rng.sample(own, rng.randint(1, len(own))):
        texts = NUMBERS if isinstance(field, Number) else LISTS
        texts = list(field.options) if isinstance(field, Choice) else texts
        valid = [text for text in texts if accepts(field, text)]
        pairs.append((field.name, rng.choice(valid if valid and rng.random() < 0.9 else texts)))
    return pairs + [("present", "1"), ("reveal", rng.choice(["prior", "data"]))] * (
        rng.random() < 0.3
    )


def accepts(field, text):
    try:
        field.read(text)
    except ValueError:
        return False
    return True


def check(page, pairs):
    scenario = page.form.read(pairs)
    header = rendered(page, scenario)
    assert not re.search(r"\b(nan|inf)\b|\\u000[23]", json.dumps(header)), pairs
    try:
        json.dumps(files.report(page, scenario), allow_nan=False)
    except Unanswerable as error:
        assert str(error).endswith(".")
    if page.code:
        assert "nan" not in page.code(scenario).python


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_random_extremes(name, view):
    page, rng = pages.load(name), random.Random(f"{name}{view}")
    for _ in range(3 if name == "sampling" else 12):
        check(page, random_link(page, view, rng))


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_a_frame_says_what_its_own_link_says(name, view):
    page, rng = pages.load(name), random.Random(0)
    scenario = page.form.read([("view", view)])
    view = page.view(scenario)
    swept, sliders = sweep(page.form, scenario, page.sliders(view), view.live)

    def said(screen):
        return [*(stat.value for stat in screen.stats if not stat.waits), *screen.blocks]

    frames = [frames_of(text) for text in said(page.screen(swept))]
    assert frames or page.screen(swept).figures
    for slider in (s for s in sliders.values() if s.first_frame):
        for position in (0, rng.randrange(len(slider.stops)), len(slider.stops) - 1):
            link = page.form.edit(scenario, {slider.field.name: slider.stops[position]})
            if not (moved := page.form.read(link.items())).faults:
                frame = slider.first_frame + position
                assert [f[frame % len(f)] for f in frames] == said(page.screen(moved)), link
