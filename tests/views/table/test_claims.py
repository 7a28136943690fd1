"""What the page `table` draws and says, against scipy.stats and brute force."""

import numpy as np
import pytest
from scipy import special, stats

from tests.pictures import number
from tests.printed import agree, agrees, cells, headline, said
from tests.views.claims import every_flips, heights, middles


@every_flips
@pytest.mark.parametrize("weights", [(1, 1), (5, 1, 2, 3)])
def test_table(seen, heads, flips, weights):
    thetas = np.array([0.5, 0.8, 0.25, 0.6][: len(weights)])
    listed = "&".join(
        f"{k}={','.join(map(str, v))}" for k, v in (("thetas", thetas), ("weights", weights))
    )
    screen, picture = seen(f"table?{listed}&heads={heads}&flips={flips}")
    prior, likelihood = weights / np.sum(weights), stats.binom.pmf(heads, flips, thetas)
    evidence = prior @ likelihood
    posterior = prior * likelihood / evidence
    *rows, total = cells(screen)
    for row, *truths in zip(
        rows, thetas, prior, likelihood, prior * likelihood, posterior, strict=True
    ):
        assert agree([row[0].removeprefix("θ = "), *row[1:]], truths)
    assert agree([total[3], headline(screen, "Evidence").value], [evidence] * 2)
    assert agrees(screen.stats[0].value, posterior[0] if len(thetas) < 4 else posterior @ thetas)
    for ink, truth in (("prior", prior), ("posterior", posterior)):
        assert heights(picture.bars(ink)) == pytest.approx(truth, abs=picture.y_pixel)
        assert {label.text for label in picture.labels(ink)} == {ink}
    assert picture.misplaced_ticks() == []


def test_a_mean_of_close_hypotheses_tells_them_apart(opened):
    page, scenario = opened("table?thetas=0.0001,0.0002,0.0003,0.0004&heads=2500&flips=1e7")
    thetas = np.arange(1, 5) / 1e4
    mean = special.softmax(stats.binom.logpmf(2500, 10**7, thetas)) @ thetas
    assert number(page.screen(scenario).stats[0].value) == pytest.approx(mean, rel=0.02)


@every_flips
def test_more_rows(seen, heads, flips):
    screen, picture = seen(f"table?view=curve&rows=12&heads={heads}&flips={flips}")
    thetas, exact = (np.arange(12) + 0.5) / 12, stats.beta(1 + heads, 1 + flips - heads)
    chances = special.softmax(stats.binom.logpmf(heads, flips, thetas))
    assert middles(picture.bars()) == pytest.approx(thetas, abs=picture.x_pixel)
    assert heights(picture.bars()) == pytest.approx(12 * chances, abs=picture.y_pixel)
    assert picture.follows(picture.lines("posterior")[0], exact.pdf)
    assert agree([stat.value for stat in screen.stats], [chances @ thetas, exact.mean()])
    assert f"Beta({1 + heads}, {1 + flips - heads})" in said(screen)
