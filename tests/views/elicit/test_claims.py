"""What the page `elicit` draws and says, against scipy.stats and brute force."""

import numpy as np
import pytest
from scipy import stats

from tests.pictures import number
from tests.printed import agree, agrees, cells, headline, said
from tests.views.claims import heights, middles


def elicited(exported, link):
    parameters = exported(link)["prior"]["parameters"]
    if "rate" in parameters:
        return stats.gamma(parameters["shape"], scale=1 / parameters["rate"])
    return (stats.beta if "alpha" in parameters else stats.norm)(*parameters.values())


@pytest.mark.parametrize(
    ("family", "low", "high", "sure"),
    [
        ("beta", 0.4, 0.6, 0.9),
        ("beta", 0, 0.2, 0.925),
        ("beta", 0.7, 1, 0.8),
        ("gamma", 0, 7, 0.95),
        ("gamma", 12, 30, 0.5),
        ("normal", -3, 8.5, 0.99),
    ],
)
def test_the_shaded_range_holds_what_was_said(seen, exported, family, low, high, sure):
    link = f"elicit?family={family}&range={low},{high}&sure={sure}"
    prior, (screen, picture) = elicited(exported, link), seen(link)
    [curve], [shade], [inside] = picture.lines("prior"), picture.areas(), picture.labels("prior")
    assert prior.cdf(high) - prior.cdf(low) == pytest.approx(sure)
    assert picture.follows(curve, prior.pdf)
    assert shade.span == pytest.approx((low, high), abs=picture.x_pixel)
    assert shade.area == pytest.approx(sure, abs=0.005)
    assert number(inside.text) == pytest.approx(sure) and shade.contains(inside.x[0], inside.y[0])
    assert agrees(headline(screen, "Mean").value, prior.mean())
    assert agree(cells(screen)[0][1:], [sure, sure])


def test_quantiles_that_no_beta_meets(seen, exported):
    link = "elicit?quantiles=0:0,0.125:0.2,0.5:0.25,0.9:0.8,1:1"
    prior, (screen, picture) = elicited(exported, link), seen(link)
    values = [0, 0.2, 0.25, 0.8, 1]
    assert agree([row[2] for row in cells(screen)], prior.cdf(values))
    assert [post.x[0] for post in picture.rules("grey")] == pytest.approx(values[1:4], abs=1e-3)
    assert [label.text for label in picture.labels("grey")] == ["12.5%", "50%", "90%"]
    assert "two parameters cannot meet all of it" in said(screen)


@pytest.mark.parametrize("query", ["range=0.1,0.5", "family=gamma&future=2", "family=normal"])
def test_the_data_that_a_prior_expects(seen, exported, query):
    link = f"elicit?view=data&{query}"
    prior, (screen, picture) = elicited(exported, link), seen(link)
    if "normal" in query:
        truth = stats.norm(prior.mean(), np.hypot(prior.std(), 10))
        assert picture.follows(picture.lines("prior")[0], truth.pdf)
    elif "gamma" in query:
        truth = stats.nbinom(prior.args[0], 1 / (1 + 2 * prior.kwds["scale"]))
    else:
        truth = stats.betabinom(10, *prior.args)
    if "normal" not in query:
        bars = picture.bars("prior")
        assert heights(bars) == pytest.approx(truth.pmf(middles(bars).round()), abs=picture.y_pixel)
        assert heights(bars).sum() > 0.99
    expected = screen.stats[0]
    assert agree([expected.value, expected.aside.removeprefix("sd ")], [truth.mean(), truth.std()])
