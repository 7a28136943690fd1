"""What the page `mixture` draws and says, against scipy.stats and brute force."""

import re

import numpy as np
import pytest
from scipy import stats

from tests.pictures import number
from tests.printed import agree, agrees, cells, ends, said
from tests.views.claims import every_flips, heights


class SpikeAndHumps:
    QUERY = "spike=0.4&spike_weight=0.3&alphas=2,12&betas=5,4&weights=3,1"

    def __init__(self, heads, flips):
        a, b = np.array([2, 12]), np.array([5, 4])
        self.prior = np.array([0.3, 0.7 * 0.75, 0.7 * 0.25])
        at_spike = stats.binom.pmf(heads, flips, 0.4)
        self.likelihood = np.append(at_spike, stats.betabinom.pmf(heads, flips, a, b))
        self.posterior = self.prior * self.likelihood / (self.prior @ self.likelihood)
        self.before, self.after = stats.beta(a, b), stats.beta(a + heads, b + flips - heads)

    def below(self, x):
        return self.posterior @ [x >= 0.4, *self.after.cdf(x)]


@every_flips
def test_mixture(seen, heads, flips):
    truth = SpikeAndHumps(heads, flips)
    screen, picture = seen(f"mixture?{truth.QUERY}&heads={heads}&flips={flips}")
    scale = {label.text: label.y[0] for label in picture.labels("grey")}
    assert "probability" in scale
    assert scale["0.5"] == pytest.approx(scale["1"] / 2, abs=2 * picture.y_pixel)
    for ink, humps, weights in (
        ("prior", truth.before, truth.prior),
        ("posterior", truth.after, truth.posterior),
    ):
        [curve], [pin] = picture.lines(ink), picture.dots(ink)
        assert picture.follows(curve, lambda x, h=humps, w=weights: h.pdf(x[:, None]) @ w[1:])
        assert [pin.x[0], pin.y[0] / scale["1"]] == pytest.approx([0.4, weights[0]], abs=0.005)
        assert agrees(picture.label(f"{ink} ").text.removeprefix(f"{ink} "), weights[0])

    spike, mean, interval, above = (stat.value for stat in screen.stats)
    centre = truth.posterior @ [0.4, *truth.after.mean()]
    assert agree([spike, mean, above], [truth.posterior[0], centre, 1 - truth.below(0.5)])
    [shade] = picture.areas("posterior")
    for end, drawn, p in zip(map(number, ends(interval)), shade.span, (0.025, 0.975), strict=True):
        assert truth.below(end - 5e-4) <= p <= truth.below(end + 5e-4)
        assert drawn == pytest.approx(end, abs=picture.x_pixel)
    moves = re.findall(r"from (\S+) to ([<> ]*[\d.]+\d)", said(screen))
    assert agree(np.ravel(moves), np.ravel([truth.prior[1:], truth.posterior[1:]], "F"))


@every_flips
def test_mixture_weights(seen, heads, flips):
    truth = SpikeAndHumps(heads, flips)
    screen, picture = seen(f"mixture?view=weights&{truth.QUERY}&heads={heads}&flips={flips}")
    *rows, total = cells(screen)
    columns = truth.prior, truth.likelihood, truth.prior * truth.likelihood, truth.posterior
    assert [row[0] for row in rows] == ["θ = 0.4", "Beta(2, 5)", "Beta(12, 4)"]
    assert agree(np.ravel([row[1:] for row in rows]), np.ravel(columns, "F"))
    assert agrees(total[3], columns[2].sum())
    for ink, weights in (("prior", truth.prior), ("posterior", truth.posterior)):
        assert heights(picture.bars(ink)) == pytest.approx(weights, abs=picture.y_pixel)
