import re

import pytest

from core.scenarios.sweep import sweep
from core.text import frames_of


def test_opens_on_the_two_coins(shown):
    page = shown("table")
    assert "θ = 0.8 0.500 0.201 0.101 0.632" in page
    assert "Evidence, P(data) 0.159" in page


@pytest.mark.parametrize("prior", ["weights=0.9,0.1", "weights=9,1", "first=0.9"])
def test_a_rare_biased_coin(exported, prior):
    assert exported(f"table?{prior}")["probabilities"] == pytest.approx([0.84, 0.16], abs=5e-3)


def test_thetas_alone_have_equal_weights(exported):
    report = exported("table?thetas=1/4,1/2,3/4&heads=1&flips=1")
    assert report["probabilities"] == pytest.approx([1 / 6, 1 / 3, 1 / 2])
    assert report["evidence"] == pytest.approx(0.5)


def test_likelihoods_that_underflow(exported):
    report = exported("table?thetas=0.5,0.6&heads=1100&flips=2000")
    assert report["probabilities"] == pytest.approx([0.56843864914214, 0.43156135085786])


def test_a_tiny_weight_is_not_rounded_away(exported):
    assert exported("table?thetas=0,1&weights=1,1e-30&heads=1&flips=1")["probabilities"] == [0, 1]


def test_the_slider_shows_what_release_gives(opened):
    page, scenario = opened("table?thetas=0.2,0.5,0.8&weights=2,1,1")
    swept, sliders = sweep(page.form, scenario, page.sliders(page.views[0]), ["first"])
    frame = sliders["first"].first_frame + sliders["first"].stops.index("0.9")
    released = page.form.read(page.form.edit(scenario, {"first": "0.9"}).items())
    assert not released.faults
    assert frames_of(page.screen(swept).blocks[0])[frame] == page.screen(released).blocks[0]


def test_no_slider_where_it_would_lose_the_weights(shown):
    assert "P(first row)" in shown("table?thetas=0.2,0.5,0.8&weights=3,1,1")
    assert "P(first row)" not in shown("table?thetas=0.2,0.5,0.8&weights=1,2,3")


def test_more_rows_become_the_curve(shown):
    def mean(rows):
        return float(re.search(r"rows (0\.\d+) sd", shown(f"table?view=curve&rows={rows}"))[1])

    assert mean(2) == pytest.approx((0.25 + 0.75 * 81) / 82, abs=5e-4)
    assert mean(200) == pytest.approx(2 / 3, abs=5e-4)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("thetas=0,1&heads=1&flips=2", "impossible"),
        ("thetas=0,0.5&first=1", "impossible"),
        ("weights=1,2,3", "weights lists 3 values and thetas lists 2"),
        ("weights=0,0", "weights cannot all be 0"),
        ("weights=1,1&first=0.3", "first conflicts with weights"),
        ("thetas=0.5&first=0.3", "first must be 1"),
        ("thetas=0.5,2", "thetas"),
    ],
)
def test_bad_input_is_named(assert_refused, query, message):
    assert_refused(f"table?{query}", message)


@pytest.mark.parametrize("view", ["table", "curve"])
@pytest.mark.parametrize(
    "query",
    [
        "flips=0",
        "heads=0",
        "heads=3e8&flips=1e9",
        "heads=1e9&flips=1e9&thetas=0,1",
        "thetas=0.5&rows=1",
        "first=0",
        "thetas=" + ",".join(f"{i}%" for i in range(101)),
    ],
)
def test_extremes(shown, exported, view, query):
    assert not re.search(r"\b(nan|inf)\b|–", shown(f"table?view={view}&{query}"))
    assert sum(exported(f"table?{query}")["probabilities"]) == pytest.approx(1)
