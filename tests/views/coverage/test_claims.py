"""What the page `coverage` draws and says, against scipy.stats and brute force."""

import re
from functools import partial

import numpy as np
import pytest
from scipy import stats

from tests.pictures import number
from tests.printed import said


def both_intervals(method, n, level, a, b):
    """The ends for 0 to n heads: confidence, then credible."""
    heads = np.arange(n + 1)
    if method == "wilson":
        confidence = np.transpose(
            [stats.binomtest(k, n).proportion_ci(level, method) for k in heads]
        )
    else:
        error = np.sqrt(heads * (n - heads) / n**3)
        confidence = heads / n + np.outer(stats.norm.interval(level), error)
    return confidence, np.array(stats.beta.interval(level, a + heads, b + n - heads))


def coverage(intervals, theta):
    (low, high), at = intervals, np.asarray(theta)[..., None]
    chances = stats.binom.pmf(np.arange(low.size), low.size - 1, at)
    return (chances * ((low <= at) & (at <= high))).sum(axis=-1)


def coverage_link(view, method, n, level, a, b):
    query = f"confidence={method}&flips={n}&level={level}&alpha={a}&beta={b}"
    return f"coverage?view={view}&theta=0.3&{query}"


DESIGNS = pytest.mark.parametrize(
    "design", [("wald", 10, 0.95, 5, 5), ("wilson", 23, 0.8, 2, 7)], ids=str
)


@DESIGNS
@pytest.mark.parametrize("view", ["fixed", "drawn"])
def test_each_line_is_an_interval_and_each_cross_a_miss(seen, design, view):
    screen, *both = seen(coverage_link(view, *design))
    thetas = (
        [0.3]
        if view == "fixed"
        else stats.beta.ppf((np.arange(20_000) + 0.5) / 20_000, *design[3:])
    )
    outcomes = []
    for picture, ink, intervals, stat in zip(
        both, ("rival", "posterior"), both_intervals(*design), screen.stats, strict=True
    ):
        lines = sorted(picture.rules(ink), key=lambda line: -line.y[0])
        truths = [dot.x[0] for dot in picture.dots("text")] or [picture.rules("text")[0].x[0]] * 30
        heads = [np.abs(intervals.T - line.x).sum(axis=1).argmin() for line in lines]
        low, high = intervals[:, heads]
        assert [line.x[0] for line in lines] == pytest.approx(low, abs=picture.x_pixel)
        assert [line.x[1] for line in lines] == pytest.approx(high, abs=0.015)
        missed = [30 - row for row in np.flatnonzero((truths < low) | (truths > high))]
        assert [round(cross.y[0]) for cross in picture.labels(ink)] == missed
        assert stat.aside == f"here {30 - len(missed)} of 30"
        assert number(stat.value) == pytest.approx(coverage(intervals, thetas).mean(), abs=6e-4)
        outcomes.append(heads)
    assert outcomes[0] == outcomes[1]
    assert screen.stats[0].label.startswith(design[0].title())


@DESIGNS
def test_coverage_at_every_theta(seen, design):
    screen, picture = seen(coverage_link("curve", *design))
    for ink, intervals in zip(("rival", "posterior"), both_intervals(*design), strict=True):
        for shape in (*picture.lines(ink), *picture.dots(ink)):
            assert picture.follows(shape, partial(coverage, intervals))
    assert picture.labels("rival")[0].text == f"{design[0].title()} confidence"
    assert picture.rules("grey")[0].y == pytest.approx(design[2], abs=picture.y_pixel)
    thetas = (np.arange(20_000) + 0.5) / 20_000
    averages = [
        coverage(both_intervals(m, *design[1:])[0], thetas).mean() for m in ("wald", "wilson")
    ]
    stated = re.search(r"Wald's .* covers (\S+) and Wilson's (\S+)\. ", said(screen)).groups()
    assert [*map(number, stated)] == pytest.approx(averages, abs=6e-4)


def test_coins_that_nearly_always_land_one_way_defeat_wald(opened):
    page, scenario = opened("coverage?view=drawn&prior_mean=0.9&prior_strength=0.1")
    wald, credible = page.screen(scenario).stats
    assert wald.value == "0.044"
    assert int(wald.aside.split()[1]) <= 4 and int(credible.aside.split()[1]) >= 25
