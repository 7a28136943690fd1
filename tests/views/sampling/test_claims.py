"""What the page `sampling` draws and says, against scipy.stats and brute force."""

import numpy as np
import pytest
from scipy import integrate, special, stats

from tests.pictures import number
from tests.printed import agree, agrees, cells
from tests.views.claims import heights, middles


class Readings:
    """The posterior under t errors, by adaptive quadrature."""

    def __init__(self, readings, scale):
        self.readings, self.scale = np.array(readings), scale
        self.area = self.integral(self.product)
        self.mean = self.integral(lambda x: x * self.density(x))
        self.sd = self.integral(lambda x: (x - self.mean) ** 2 * self.density(x)) ** 0.5

    def integral(self, function):
        return integrate.cubature(function, [50], [150], points=self.readings[:, None]).estimate[0]

    def likelihood(self, x):
        return stats.t.pdf(x[..., None], 4, self.readings, self.scale).prod(axis=-1)

    def product(self, x):
        return stats.norm.pdf(x, 100, 5) * self.likelihood(x)

    def density(self, x):
        return self.product(x) / self.area


@pytest.mark.parametrize(("readings", "scale"), [((104, 118, 97, 121), 10), ((93, 95, 108), 4)])
@pytest.mark.parametrize("method", ["grid", "accept-reject", "importance", "metropolis"])
def test_a_method_at_work_and_against_the_exact_answer(seen, method, readings, scale):
    truth, data = Readings(readings, scale), ",".join(map(str, readings))
    screen, work, answer = seen(f"sampling?view={method}&data={data}&sigma={scale}")
    precision = 1 / 25 + len(readings) / scale**2
    normal = stats.norm((4 + sum(readings) / scale**2) / precision, precision**-0.5)
    found, off, exact, model, _ = screen.stats
    assert agree([exact.value, exact.aside[3:], model.value], [truth.mean, truth.sd, normal.mean()])
    assert agrees(off.value, abs(number(found.value) - number(exact.value)))
    assert answer.follows(answer.lines("text")[0], truth.density)
    assert answer.follows(answer.lines("rival")[0], normal.pdf)
    bars = [bar for bar in answer.bars("posterior") if bar.area]
    top = truth.density(middles(bars)).max()
    assert heights(bars) == pytest.approx(truth.density(middles(bars)), abs=0.2 * top)

    x, y = np.transpose([(dot.x[0], dot.y[0]) for dot in work.dots("posterior")] or [(0, 0)])
    peak = truth.likelihood(np.linspace(50, 150, 20_000)).max()
    if method == "accept-reject":
        assert work.follows(work.lines("band")[0], lambda x: truth.likelihood(x) / peak)
        assert (y <= truth.likelihood(x) / peak + 1e-3).all()
        assert all(dot.y >= truth.likelihood(dot.x) / peak - 1e-3 for dot in work.dots("grey"))
    elif method == "metropolis":
        [warm_up] = work.bars("faint")
        kept = np.array([chain.y[chain.x > warm_up.span[1]] for chain in work.lines()])
        assert len(kept) == 4
        assert [kept.mean(), kept.std()] == pytest.approx([truth.mean, truth.sd], abs=truth.sd / 5)
    else:
        weights = truth.product(x) if method == "grid" else truth.likelihood(x)
        assert y == pytest.approx(weights / weights.max(), abs=work.y_pixel)


def test_a_narrow_hump_is_drawn_to_its_top(seen):
    truth, (*_, picture) = Readings((95, 111), 0.05), seen("sampling?data=95,111&sigma=0.05")
    [curve] = picture.lines("text")
    tops = [curve.y[np.abs(curve.x - reading) < 1].max() for reading in truth.readings]
    assert tops == pytest.approx(truth.density(truth.readings), rel=0.03)


def test_the_bioassays_marginal(seen):
    _, _, picture = seen("sampling?target=bioassay&view=metropolis&deaths=1,1,3,4")
    intercepts = np.linspace(-8, 8, 400)[:, None]

    def product(slopes):
        chances = special.expit(
            intercepts[..., None] + np.outer(slopes, [-0.86, -0.3, -0.05, 0.73])
        )
        likelihood = stats.binom.pmf([1, 1, 3, 4], 5, chances).prod(axis=-1)
        return (likelihood * stats.norm.pdf(intercepts, 0, 2)).sum(0) * stats.norm.pdf(
            slopes, 0, 10
        )

    slopes = np.linspace(-10, 20, 300)
    area = np.trapezoid(product(slopes), slopes)
    assert picture.follows(picture.lines("text")[0], lambda x: product(x) / area)


def test_all_four(seen, exported):
    link = "sampling?view=compare&target=coin&dimensions=3"
    screen, picture = seen(link)
    evidence = stats.betabinom.pmf(7, 10, 5, 5)
    square = special.comb(10, 7) ** 2 * special.beta(19, 11) / special.beta(5, 5)
    for ink, name, kept in (
        ("rival", "Accept-reject", evidence / stats.binom.pmf(7, 10, 0.7)),
        ("third", "Importance", evidence**2 / square),
    ):
        [line] = picture.lines(ink)
        assert line.y == pytest.approx(np.log10(20_000 * kept**line.x).clip(-3), abs=0.01)
        assert picture.labels(ink)[0].text == name
    [grid] = picture.lines("likelihood")
    affordable = [max(m for m in range(1, 31) if m**d <= 20_000) for d in range(1, 21)]
    assert 10**grid.y == pytest.approx(affordable, rel=0.01)
    assert 10 ** picture.rules("grey")[0].y == pytest.approx(400, rel=0.01)
    for row, run in zip(cells(screen), exported(link)["methods"].values(), strict=True):
        [mean] = run["estimate"]["mean"]
        assert agree(row[1:3], [mean, abs(mean - 0.6)])
