import re

import numpy as np
import pytest

from core.scenarios.sweep import sweep
from core.text import frames_of

TWO_HUMPS = "mixture?alphas=20,80&betas=80,20&spike_weight=0&flips=0&interval=hdi"


def test_opens_on_spike_and_slab(shown):
    assert "P(θ = 0.5) 0.563 was 0.500" in shown("mixture")
    assert "Beta(1, 1) 0.500 0.0909 0.0455 0.437" in shown("mixture?view=weights")


@pytest.mark.parametrize("view", ["update", "weights"])
def test_a_fraction_stays_a_fraction(shown, view):
    text = shown(f"mixture?spike=1/6&view={view}")
    assert "P(θ = 1/6)" in text and "0.1666" not in text


def test_narrow_humps_far_apart_get_the_digits_that_they_need(shown):
    link = "mixture?alphas=2e8,8e8&betas=8e8,2e8&spike_weight=0&flips=0&interval=hdi"
    assert "0.199975 to 0.200025 and 0.799975 to 0.800025" in shown(link)


def test_a_point_mass_ignores_any_data(shown, exported):
    link = "mixture?spike_weight=1&heads=1000&flips=1000"
    assert "ignores any data" in shown(link)
    assert exported(link)["posterior"]["interval"] == [[0.5, 0.5]]


@pytest.mark.parametrize(("flips", "left"), [(12, 13 / 14), (13, 0)])
def test_a_point_hypothesis_at_an_end(exported, flips, left):
    report = exported(f"mixture?spike=1&heads=12&flips={flips}")
    assert report["spike_weight"] == pytest.approx(left)
    assert report["weights"] == [1]


def test_weights_that_underflow(exported):
    report = exported("mixture?alphas=6,14&betas=14,6&spike_weight=0&heads=1400&flips=2000")
    assert report["weights"] == pytest.approx([0.0012210079089738, 0.99877899209103])


def test_a_region_in_two_pieces_is_stated_and_shaded(shown, exported, opened):
    low, high = 0.12439946367, 0.27897993315
    pieces = np.array(exported(TWO_HUMPS)["posterior"]["interval"])
    assert pieces == pytest.approx(np.array([[low, high], [1 - high, 1 - low]]))
    assert "0.124 to 0.279 and 0.721 to 0.876" in shown(TWO_HUMPS)
    page, scenario = opened(TWO_HUMPS)
    shaded = [m.numbers for m in page.screen(scenario).figures[0].marks if m.kind == "areas"]
    assert [[area["left"], area["right"]] for area in shaded] == pytest.approx(pieces)


@pytest.mark.parametrize(("name", "stop"), [("spike", "0.7"), ("spike_weight", "0.9")])
def test_a_slider_shows_what_release_gives(opened, name, stop):
    page, scenario = opened("mixture")
    view = page.views[0]
    swept, sliders = sweep(page.form, scenario, page.sliders(view), view.live)
    frame = sliders[name].first_frame + sliders[name].stops.index(stop)
    _, released = opened(f"mixture?{name}={stop}")
    assert frames_of(page.screen(swept).headline)[frame] == page.screen(released).headline


def test_a_narrow_posterior_is_drawn_narrow(opened):
    page, scenario = opened("mixture?heads=3e8&flips=1e9")
    marks = page.screen(scenario).figures[0].marks
    drawn = next(mark.numbers for mark in marks if mark.name == "posterior")
    assert np.interp([0.29, 0.31], drawn["x"].ravel(), drawn["y"].ravel()).max() < 1e-6


def test_every_preset_is_valid_after_any_other(opened):
    page, scenario = opened("mixture?alphas=1,2,3,4&betas=1,2,3,4&weights=1,2,3,4")
    for preset in page.panels[0].presets:
        scenario = page.form.read(page.form.edit(scenario, preset.changes).items())
        assert not scenario.faults


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("spike=1&spike_weight=1", "impossible"),
        ("alphas=1,2", "alphas lists 2 values and betas lists 1"),
        ("weights=1,1", "weights lists 2 values and alphas lists 1"),
        ("weights=0", "weights cannot all be 0"),
        ("alphas=0", "alphas"),
    ],
)
def test_bad_input_is_named(assert_refused, query, message):
    assert_refused(f"mixture?{query}", message)


@pytest.mark.parametrize("setting", ["view=update", "interval=hdi", "view=weights"])
@pytest.mark.parametrize(
    "query",
    [
        "flips=0&alphas=0.001&betas=0.001",
        "heads=0&alphas=0.5&betas=0.5&spike=0",
        "heads=3e8&flips=1e9",
        "heads=1e9&flips=1e9&spike=1",
        "alphas=1e9,0.001&betas=1e9,1e9",
        "alphas=2,3&betas=3,2&weights=0,1&spike_weight=1",
    ],
)
def test_extremes(shown, exported, setting, query):
    assert not re.search(r"\b(nan|inf)\b|–", shown(f"mixture?{setting}&{query}"))
    assert 0 <= exported(f"mixture?{setting}&{query}")["posterior"]["mean"] <= 1
