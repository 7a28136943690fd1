"""What the A/B test draws, says and shares, against scipy.stats."""

import re

import numpy as np
import pytest
from scipy import stats

from tests.pictures import pictures
from tests.printed import agree, agrees, ends, headline, output_of, said

NAMES = ("alpha", "beta", "control", "control_n", "treatment", "treatment_n")
MIDPOINTS = (np.arange(20_000) + 0.5) / 20_000


def seeded(seed):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(20, 2000, 2)
    rate = rng.uniform(0.1, 0.9)
    return (*rng.integers(1, 30, 2), rng.binomial(n, rate), n, rng.binomial(m, rate), m)


every_case = pytest.mark.parametrize(
    "case", [(1, 1, 10, 100, 15, 100), (2, 8, 40, 90, 31, 100), *map(seeded, range(2))], ids=str
)


def link(case, view):
    return f"ab?view={view}&" + "&".join(map("{}={}".format, NAMES, case))


class Truth:
    """The difference, by averaging over the control's quantiles."""

    def __init__(self, case):
        a, b, k, n, j, m = case
        self.prior = stats.beta(a, b)
        self.control, self.treatment = stats.beta(a + k, b + n - k), stats.beta(a + j, b + m - j)
        self.rates = self.control.ppf(MIDPOINTS)

    def density(self, gaps):
        return self.treatment.pdf(self.rates[10::20, None] + gaps).mean(axis=0)

    def above(self, gap):
        return self.treatment.sf(self.rates + gap).mean()


@every_case
def test_update(opened, case):
    page, scenario = opened(link(case, "update"))
    truth, screen = Truth(case), page.screen(scenario)
    arms, gap = pictures(page, scenario)
    for ink, name in (("prior", "prior"), ("rival", "control"), ("posterior", "treatment")):
        for curve in arms.lines(ink):
            assert arms.follows(curve, getattr(truth, name).pdf)
    for ink, name, share in (
        ("rival", "control", case[2] / case[3]),
        ("posterior", "treatment", case[4] / case[5]),
    ):
        [curve], [post], (title, observed) = arms.lines(ink), arms.rules(ink), arms.labels(ink)
        assert title.text == name and arms.touches(title, curve)
        assert post.x == pytest.approx(share, abs=arms.x_pixel) and agrees(observed.text, share)

    [outline], [red], [grey] = gap.lines("text"), gap.areas("posterior"), gap.areas("grey")
    assert gap.follows(outline, truth.density, pixels=3)
    assert red.span[0] > -gap.x_pixel and grey.span[1] < gap.x_pixel
    assert [red.area, grey.area] == pytest.approx([truth.above(0), 1 - truth.above(0)], abs=0.01)
    assert gap.label("control").x[0] < 0 < gap.label("treatment").x[0]

    means = truth.control.mean(), truth.treatment.mean()
    x = np.linspace(0, 1, 20_001)
    loss = np.trapezoid(truth.control.cdf(x) * truth.treatment.sf(x), x)
    better, drawn, *rest = (stat.value for stat in screen.stats)
    assert agrees(better, truth.above(0))
    assert float(drawn) == pytest.approx(truth.above(0), abs=0.02)
    assert agree(rest, [means[1] / means[0] - 1, loss, loss - (means[1] - means[0])])
    assert agree(re.findall(r"mean (0\.\d+)", said(screen)), means)


@every_case
def test_by_drawing(opened, case):
    page, scenario = opened(link(case, "draws"))
    truth, screen = Truth(case), page.screen(scenario)
    [picture] = pictures(page, scenario)
    red, grey = picture.bars("posterior"), picture.bars("grey")
    assert all(bar.span[0] > -picture.x_pixel for bar in red)
    assert all(bar.span[1] < picture.x_pixel for bar in grey)
    assert sum(bar.area for bar in red) == pytest.approx(float(screen.stats[1].value), abs=2e-3)
    for bar in (red + grey)[::5]:
        low, high = bar.span
        assert bar.area == pytest.approx(truth.above(low) - truth.above(high), abs=4e-3)
    assert agrees(screen.stats[2].value, truth.treatment.mean() - truth.control.mean())
    for end, tail in zip(ends(screen.stats[3].value), (0.975, 0.025), strict=True):
        value, step = float(end.replace("−", "-")), 10.0 ** -len(end.split(".")[1])
        assert truth.above(value + step / 2) <= tail <= truth.above(value - step / 2)


def test_a_loss_too_small_for_a_float_is_drawn_as_a_loss(opened):
    page, scenario = opened(link((0.001, 0.001, 0, 10, 0, 10), "draws"))
    bars = {mark.name: mark.numbers for mark in page.screen(scenario).figures[0].marks}["wins"]
    assert ((bars["x2"] - bars["x"]) * bars["y"]).sum() == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    ("case", "lift"),
    [
        ((1, 1, 500_000, 10**6, 499_900, 10**6), "−0.020%"),
        ((1, 1, 9000, 10**4, 0, 10**4), "−99.989%"),
        ((1, 1, 5, 10, 5, 10), "0%"),
    ],
)
def test_a_lift_is_not_rounded_to_nothing_or_to_everything(opened, case, lift):
    page, scenario = opened(link(case, "update"))
    assert headline(page.screen(scenario), "Lift").value == lift


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize(
    "case",
    [
        (0.5, 15, 0, 10, 93, 260),
        (1, 1, 900, 1000, 500, 1000),
        (0.3, 50, 0, 3, 770523, 10**6),
        (0.01, 0.01, 10, 10, 30, 30),
    ],
    ids=str,
)
def test_shared_code_keeps_the_digits_of_a_tiny_loss(opened, case, language):
    page, scenario = opened(link(case, "update"))
    better, _, *rest = (stat.value for stat in page.screen(scenario).stats)
    assert agree([better, *rest], output_of(page.code(scenario), language))


def test_the_tiny_loss(shown):
    assert "Loss, choosing treatment 2.6e−7" in shown(link((0.5, 15, 0, 10, 93, 260), "update"))


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("query", ["level=0.8", "interval=hdi&control=1&control_n=12"])
def test_shared_code_prints_the_difference_where_that_is_shown(opened, query, language):
    page, scenario = opened(f"ab?view=draws&{query}")
    better, _, mean, interval = page.screen(scenario).stats
    shown = [better.value, mean.value, mean.aside.removeprefix("sd "), *ends(interval.value)]
    assert agree(shown, output_of(page.code(scenario), language))
