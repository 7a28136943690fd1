import numpy as np
import pytest
from scipy import stats

from core.scenarios.sweep import sweep
from core.text import frames_of


@pytest.mark.parametrize("view", ["fixed", "curve"])
@pytest.mark.parametrize(
    ("settings", "wald", "credible"),
    [
        ("", "0.840", "0.953"),
        ("prior_strength=2", "0.840", "0.924"),
        ("theta=0.05&prior_strength=2", "0.400", "0.914"),
        ("theta=0.05", "0.400", "0"),
    ],
)
def test_lecture_figures(shown, view, settings, wald, credible):
    text = shown(f"coverage?view={view}&{settings}")
    assert f"Wald confidence interval covers {wald} " in text
    assert f"Credible interval covers {credible} " in text


def test_with_theta_from_the_prior_the_credible_interval_keeps_its_level(shown, exported):
    assert "Credible interval covers 0.950" in shown("coverage?view=drawn")
    assert exported("coverage?level=0.8")["drawn"]["credible"]["coverage"] == 0.8


def test_the_curve_is_the_sum_over_the_outcomes_that_hit(opened):
    page, scenario = opened("coverage?view=curve&alpha=2&beta=7&flips=25")
    curve = next(m for m in page.screen(scenario).figures[0].marks if m.name == "credible").numbers
    heads, thetas = np.arange(26), curve["x"]
    low, high = stats.beta(2 + heads, 7 + 25 - heads).interval(0.95)
    expected = (stats.binom.pmf(heads, 25, thetas) * ((low <= thetas) & (thetas <= high))).sum(1)
    assert curve["y"].ravel() == pytest.approx(expected)


def test_the_crosses_are_the_misses_that_are_counted(opened, exported):
    page, scenario = opened("coverage?seed=4")
    report = exported("coverage?seed=4")
    for figure, kind in zip(page.screen(scenario).figures, report["fixed"].values(), strict=True):
        crosses = next(mark for mark in figure.marks if mark.text == "×").numbers["x"]
        assert np.isfinite(crosses).sum() == report["experiments"] - kind["hits"]


@pytest.mark.parametrize("view", ["fixed", "curve", "drawn"])
@pytest.mark.parametrize(("name", "stop"), [("prior_mean", "0.2"), ("theta", "0.35")])
def test_a_drag_shows_what_its_release_will(opened, view, name, stop):
    page, scenario = opened(f"coverage?view={view}")
    swept, sliders = sweep(page.form, scenario, page.sliders(page.views[0]), page.views[0].live)
    frame = sliders[name].first_frame + sliders[name].stops.index(stop)
    released = page.screen(opened(f"coverage?view={view}&{name}={stop}")[1])
    for during, after in zip(page.screen(swept).stats, released.stats, strict=True):
        frames = frames_of(during.value + during.aside)
        assert frames[frame % len(frames)] == after.value + after.aside


def test_the_seed_fixes_the_experiments(exported):
    assert exported("coverage?seed=2") == exported("coverage?seed=2") != exported("coverage?seed=3")


def test_what_cannot_be_done_is_named(shown, exported):
    assert "cannot be drawn from an improper prior" in shown("coverage?view=drawn&prior_strength=0")
    assert "counts as a miss" in shown("coverage?prior_strength=0")
    assert exported("coverage?prior_strength=0")["drawn"] is None
    assert "flips = “0” must be from 1 to 100" in shown("coverage?flips=0")


@pytest.mark.parametrize("view", ["fixed", "curve", "drawn"])
@pytest.mark.parametrize(
    "settings",
    [
        "flips=1&alpha=0&beta=3",
        "alpha=0.001&beta=0.001",
        "alpha=1e9&beta=1e9&theta=1e-300&flips=100",
    ],
)
def test_extremes(shown, view, settings):
    assert "nan" not in shown(f"coverage?view={view}&{settings}").lower()
