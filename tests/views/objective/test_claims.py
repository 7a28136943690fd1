"""What the page `objective` draws and says, against scipy.stats and brute force."""

import numpy as np
import pytest
from scipy import special, stats

from tests.printed import agree, cells, ends
from tests.views.claims import every_flips

THREE_INKS = ("rival", "posterior", "third")


@every_flips
def test_three_priors(seen, heads, flips):
    screen, before, after = seen(f"objective?heads={heads}&flips={flips}")
    for ink, shape, row in zip(THREE_INKS, (1, 0.5, 0), cells(screen), strict=True):
        posterior = stats.beta(shape + heads, shape + flips - heads)
        [prior], [curve], [name] = before.lines(ink), after.lines(ink), after.labels(ink)
        # The improper prior has a shape, but no height of its own.
        height = 1 / special.beta(shape, shape) if shape else prior.y.min() / 4
        assert before.follows(prior, lambda x, a=shape, c=height: c * (x - x * x) ** (a - 1))
        assert after.follows(curve, posterior.pdf)
        assert name.text == before.labels(ink)[0].text == row[0]
        assert agree([row[2], *ends(row[3])], [posterior.mean(), *posterior.interval(0.95)])


@pytest.mark.parametrize(("prior", "shape"), [("flat", 1), ("jeffreys", 0.5)])
@pytest.mark.parametrize("scale", ["square", "log-odds"])
def test_a_strip_holds_the_same_coins_on_both_scales(seen, prior, shape, scale):
    _, plain, other = seen(f"objective?view=scale&prior={prior}&scale={scale}")
    belief = stats.beta(shape, shape)
    to_theta = np.sqrt if scale == "square" else special.expit

    def density(phi):
        theta = to_theta(phi)
        return belief.pdf(theta) * (0.5 / theta if scale == "square" else theta * (1 - theta))

    assert plain.follows(plain.lines("prior")[0], belief.pdf)
    assert other.follows(other.lines("prior")[0], density)
    for here, there in zip(plain.areas()[1:-1], other.areas()[1:-1], strict=True):
        assert to_theta(np.array(there.span)) == pytest.approx(here.span, abs=1e-3)
        assert there.area == pytest.approx(here.area, rel=0.01)


@every_flips
def test_flat_or_jeffreys(seen, heads, flips):
    screen, flat, jeffreys = seen(f"objective?view=rules&heads={heads}&flips={flips}")
    one = stats.beta(0.5 + heads, 0.5 + flips - heads)
    for ink, (a, b), row in zip(THREE_INKS, ((1, 1), (2, 1), (0, 0)), cells(screen), strict=True):
        posterior = stats.beta(a + heads, b + flips - heads)
        assert flat.follows(flat.lines(ink)[0], posterior.pdf)
        assert jeffreys.follows(jeffreys.lines(ink)[0], one.pdf)
        assert [flat.labels(ink)[0].text, f"Beta({a}, {b})"] == row[:2]
        assert agree(row[2::2], [posterior.mean(), one.mean()])


@pytest.mark.parametrize(("mean", "n", "sigma", "guess"), [(110, 4, 10, 100), (-0.03, 9, 0.02, 0)])
def test_normal_mean(seen, mean, n, sigma, guess):
    link = f"objective?view=normal&mean={mean}&n={n}&sigma={sigma}&prior_mean={guess}"
    screen, *_, picture = seen(link)
    flat = stats.norm(mean, sigma / n**0.5)
    one = stats.norm((n * mean + guess) / (n + 1), sigma / (n + 1) ** 0.5)
    assert picture.follows(picture.lines("prior")[0], stats.norm(guess, sigma).pdf)
    for ink, truth, row in zip(THREE_INKS, (flat, one), cells(screen), strict=False):
        assert picture.follows(picture.lines(ink)[0], truth.pdf)
        assert agree([row[2], *ends(row[3])], [truth.mean(), *truth.interval(0.95)])
