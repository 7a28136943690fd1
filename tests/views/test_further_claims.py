"""What the further topics draw and say, against scipy.stats and brute force."""

import re
from functools import partial

import numpy as np
import pytest
from scipy import integrate, special, stats

from tests.pictures import number, pictures
from tests.printed import agree, agrees, cells, ends, headline, said


def seeded_flips(seed):
    rng = np.random.default_rng(seed)
    flips = int(rng.integers(3, 60))
    return int(rng.integers(1, flips)), flips


FLIPS = [(7, 10), seeded_flips(0), seeded_flips(1)]
every_flips = pytest.mark.parametrize(("heads", "flips"), FLIPS)


@pytest.fixture
def seen(opened):
    """A link's screen, and then its pictures."""

    def seen(link):
        page, scenario = opened(link)
        assert not scenario.faults
        return page.screen(scenario), *pictures(page, scenario)

    return seen


def heights(bars):
    return np.array([bar.y.max() for bar in bars])


def middles(bars):
    return np.array([np.mean(bar.span) for bar in bars])


# The Bayes table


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


# Mixtures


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


# Elicitation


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


# Priors that say nothing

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


# Coverage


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


# Sampling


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
