"""What the conjugate pages draw, read back from the rendered SVG and held to scipy.stats."""

import numpy as np
import pytest
from scipy import optimize, stats

from tests.pictures import pictures
from tests.truth import CASES, OPENING, Binomial, Gaussian, Poisson, every_case


@pytest.fixture
def drawn(opened):
    def drawn(link):
        page, scenario = opened(link)
        assert scenario.faults == ()
        found = pictures(page, scenario)
        assert [picture.misplaced_ticks() for picture in found] == [[]] * len(found)
        return found

    return drawn


def across(picture, expected):
    """To within half a pixel of the horizontal axis."""
    return pytest.approx(expected, abs=picture.x_pixel / 2, rel=0)


def up(picture, expected):
    return pytest.approx(expected, abs=picture.y_pixel / 2, rel=0)


def check_density(picture, curve, truth, name=None):
    """The curve has the right heights, spans all that is in view, and carries its name."""
    assert picture.follows(curve, truth.pdf)
    in_view = np.diff(truth.cdf(picture.x_range))
    assert np.diff(truth.cdf(curve.span)) > in_view - 0.002
    if name:
        label = picture.label(name)
        assert picture.touches(label, curve), name
        assert label.colour == curve.colour or name == "likelihood"


def check_shade(picture, truth, low, high):
    [shade] = picture.areas()
    assert picture.follows(picture.upper_edge(shade), truth.pdf)
    assert picture.lower_edge(shade).y == up(picture, 0)
    assert shade.span[0] == across(picture, low)
    assert truth.cdf(shade.span[1]) == pytest.approx(truth.cdf(high), abs=0.002)
    assert shade.area == pytest.approx(truth.cdf(high) - truth.cdf(low), abs=0.01)


def check_post(picture, ink, name, at):
    if picture.x_range[0] <= at <= picture.x_range[1]:
        [post] = [rule for rule in picture.rules(ink) if rule.x[0] == rule.x[1]]
        assert post.x == across(picture, at)
        assert picture.touches(picture.label(name), post)


@every_case
@pytest.mark.parametrize("shade", ["interval", "tail"])
def test_update(drawn, case, shade):
    picture = drawn(case.link(shade=shade, level=0.9))[-1]
    for ink, name, truth in (
        ("prior", "prior", case.prior),
        ("band", "likelihood", case.rescaled_likelihood),
        ("posterior", "posterior", case.posterior),
    ):
        [curve] = picture.lines(ink)
        check_density(picture, curve, truth, name)
    ends = (case.threshold, np.inf) if shade == "tail" else case.posterior.interval(0.9)
    check_shade(picture, case.posterior, *ends)
    check_post(picture, "grey", "threshold", case.threshold)
    check_post(picture, "estimate", picture.labels("estimate")[0].text, case.estimate)


@pytest.mark.parametrize("case", OPENING, ids=lambda case: case.page)
def test_the_shaded_highest_density_region_is_the_shortest(drawn, case):
    [picture], truth = drawn(case.link(shade="interval", interval="hdi")), case.posterior
    below = optimize.fminbound(lambda p: truth.ppf(p + 0.95) - truth.ppf(p), 0, 0.05, xtol=1e-9)
    check_shade(picture, truth, *truth.ppf([below, below + 0.95]))


@pytest.mark.parametrize("case", [*OPENING, CASES[-1]], ids=lambda case: case.page)
def test_a_needle_stands_at_its_mean_and_has_a_close_up(drawn, case):
    case = case.but(total=case.total * 10**5, size=case.size * 10**5)
    whole, near = drawn(case.link(shade="interval"))
    assert whole.rules("posterior")[0].x == across(whole, case.posterior.mean())
    check_density(whole, *whole.lines("prior"), case.prior, "prior")
    check_density(near, *near.lines("posterior"), case.posterior, "posterior")
    check_shade(near, case.posterior, *case.posterior.interval(0.95))


@every_case
def test_by_hand(drawn, case):
    [picture] = drawn(case.link("hand"))
    [curve], [shade] = picture.lines(), picture.areas()
    assert picture.follows(curve, case.likelihood)
    assert picture.follows(picture.upper_edge(shade), case.likelihood)
    points = [at for at in (case.estimate, case.threshold) if curve.span[0] <= at <= curve.span[1]]
    for at, dot, label in zip(points, picture.dots(), picture.labels(), strict=True):
        assert dot.x == across(picture, at)
        assert dot.y == up(picture, case.likelihood(at))
        assert picture.touches(label, dot)


@every_case
def test_step_by_step(drawn, case):
    fewer = case.total * (1 - case.standard_error / case.estimate)
    added = round(fewer, 6 if case.page in ("measurement", "waiting") else None)
    batch, end = case.plus(added)
    latest, trace = drawn(case.link("steps", added=batch))
    *earlier, now = latest.lines("posterior")
    check_density(latest, now, end.posterior, "now")
    check_density(latest, *latest.lines("prior"), case.prior, "prior")
    check_shade(latest, end.posterior, *end.posterior.interval(0.95))
    assert all(curve.opacity < now.opacity for curve in earlier)

    [mean], [band] = trace.lines(), trace.areas()
    high, low = trace.upper_edge(band), trace.lower_edge(band)
    for step, n, truth in (
        (0, 0, case.prior),
        (-2, case.size, case.posterior),
        (-1, end.size, end.posterior),
    ):
        assert mean.x[step] == across(trace, n)
        assert mean.y[step] == up(trace, truth.mean())
        assert (low.y[step], high.y[step]) == up(trace, truth.interval(0.95))


@every_case
def test_other_priors(drawn, case):
    other = case.but(mean=round(case.estimate, 7), strength=2 * case.size)
    before, *_, after = drawn(case.link("priors", priors=f"{other.mean}:{other.strength}"))
    check_density(before, *before.lines("prior"), case.prior, "yours")
    check_density(before, *before.lines("rival"), other.prior, "A")
    check_density(after, *after.lines("posterior"), case.posterior, "yours")
    check_density(after, *after.lines("rival"), other.posterior, "A")


def check_map(picture, probability, bar, claim, opposite):
    """Every tint, edge and name on a tipping map agrees with `probability(mean, strength)`."""

    def verdict(mean, log_strength):
        p = probability(mean, 10**log_strength)
        return (
            f"sure: {claim}" if p >= bar else f"sure: {opposite}" if p <= 1 - bar else "undecided"
        )

    names = [label for label in picture.labels() if label.text != "your prior"]
    assert names
    assert [label.text for label in names] == [verdict(n.x[0], n.y[0]) for n in names]
    regions = {"posterior": (f"sure: {claim}", bar), "rival": (f"sure: {opposite}", 1 - bar)}
    for ink, (name, edge) in regions.items():
        assert {label.text for label in picture.labels(ink)} <= {name}
        for line in picture.lines(ink):
            middle = len(line.x) // 2
            assert probability(line.x[middle], 10 ** line.y[middle]) == pytest.approx(
                edge, abs=0.02
            )
    (left, bottom), (right, top) = zip(picture.x_range, picture.y_range, strict=True)
    margin = (
        8 * np.array([[picture.x_pixel, picture.y_pixel]]) * [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    )
    start, end = (left, bottom) - margin[0], (right, top) + margin[0]
    for point in np.random.default_rng(0).uniform(start, end, (12, 2)):
        around = {verdict(*near) for near in point + margin}
        around |= {"undecided"} if len(around) > 1 else set()
        tints = [
            n for ink, (n, _) in regions.items() for a in picture.areas(ink) if a.contains(*point)
        ]
        assert set(tints or ["undecided"]) <= around


@every_case
def test_tipping_point(drawn, opened, case):
    link = case.link("tipping", bar=0.9)
    [picture], (page, scenario) = drawn(link), opened(link)
    claim = page.screen(scenario).stats[0].label[2:-1]

    def probability(mean, strength):
        return case.but(mean=mean, strength=strength).tail

    check_map(picture, probability, 0.9, claim, claim.replace(">", "<"))
    [yours] = picture.dots("prior")
    assert yours.x == across(picture, case.mean)
    assert yours.y == up(picture, np.log10(case.strength))
    assert picture.touches(picture.label("your prior"), yours)
    assert picture.dots("text")
    for tip in picture.dots("text"):
        assert abs(probability(tip.x[0], 10 ** tip.y[0]) - 0.5) == pytest.approx(0.4, abs=0.003)


@pytest.mark.parametrize(("control", "treatment"), [(10, 15), (30, 12)])
def test_tipping_point_of_an_ab_test(drawn, control, treatment):
    def probability(mean, strength):
        a, b = mean * strength, (1 - mean) * strength
        rates = stats.beta.ppf((np.arange(400) + 0.5) / 400, a + control, b + 100 - control)
        return stats.beta.sf(rates, a + treatment, b + 100 - treatment).mean()

    [picture] = drawn(f"ab?view=tipping&control={control}&treatment={treatment}")
    check_map(picture, probability, 0.8, "treatment wins", "control wins")


@every_case
def test_more_data(drawn, case):
    rival = case.but(mean=round(case.estimate + case.standard_error, 7), strength=3 * case.size)
    settings = {"rival_mean": rival.mean, "rival_strength": rival.strength, "more": 4 * case.size}
    merging, closing = drawn(case.link("more", **settings))
    for ink, name, analyst in (("posterior", "you", case), ("rival", "rival", rival)):

        def after(n, analyst=analyst):
            return analyst.resized(n).posterior

        check_density(merging, *merging.lines(ink), after(4 * case.size), name)
        [path], [dot] = closing.lines(ink), closing.dots(ink)
        assert closing.follows(path, lambda log, after=after: after(10**log).mean())
        assert closing.touches(closing.label(name), path)
        assert dot.x == across(closing, np.log10(4 * case.size))
        assert dot.y == up(closing, after(4 * case.size).mean())


@every_case
def test_classical(drawn, case):
    [picture] = drawn(case.link("classical", level=0.8))
    for ink, name, truth in (
        ("likelihood", "80% confidence", case.confidence),
        ("posterior", "80% credible", case.posterior),
    ):
        [interval], [dot] = picture.rules(ink), picture.dots(ink)
        assert interval.x == across(picture, truth.interval(0.8))
        assert dot.x == across(picture, truth.mean())
        assert picture.touches(picture.label(name), interval)
    check_post(picture, "grey", "threshold", case.threshold)


def check_predictives(picture, before, after):
    """Both are drawn, named and whole."""
    [early], bars = picture.lines("prior"), picture.bars("posterior")
    if hasattr(before, "pdf"):
        check_density(picture, early, before, "before")
        check_density(picture, *picture.lines("posterior"), after, "after")
    else:
        late = bars or picture.lines("posterior")
        assert picture.follows(early, lambda count: before.pmf(np.rint(count)))
        for bar in bars:
            assert bar.y.max() == up(picture, after.pmf(np.rint(np.mean(bar.span))))
        assert bars or picture.follows(*late, lambda count: after.pmf(np.rint(count)))
        for name, truth, shapes in (("before", before, [early]), ("after", after, late)):
            label, counts = picture.label(name), np.rint([shape.span for shape in shapes])
            assert any(picture.touches(label, s) and label.colour == s.colour for s in shapes)
            assert truth.cdf(counts.max()) - truth.cdf(counts.min() - 1) > 0.998
    for truth in (before, after):
        # A tail that falls as a power would squash the rest of its curve against the axis.
        whole = 0.98 if truth.dist.name in ("betaprime", "t") else 0.998
        assert truth.cdf(picture.x_range[1]) - truth.cdf(picture.x_range[0] - 1e-9) > whole
    assert early.y.max() < picture.y_range[1]


@every_case
@pytest.mark.parametrize("future", [3, 400])
def test_predict(drawn, case, future):
    check_predictives(drawn(case.link("predict", future=future))[0], *case.predictives(future))


@pytest.mark.parametrize(
    ("case", "future"),
    [
        (Binomial("coin", 0.5, 2, 20, 250, 0.5), 120),
        (Binomial("coin", 0.99, 100, 500, 1000, 0.5), 30),
        (Poisson("counts", 40, 0.1, 44, 10, 4), 1),
        (Poisson("counts", 2, 1, 4014, 10, 4), 1),
        (Gaussian("measurement", 100, 0.01, 440, 4, 100, sigma=10), 1),
    ],
)
def test_a_prior_predictive_unlike_the_posterior_one_is_whole(drawn, case, future):
    check_predictives(drawn(case.link("predict", future=future))[0], *case.predictives(future))


def test_a_dwarfed_predictive_has_a_close_up(drawn):
    case = Poisson("counts", 40, 0.01, 440, 10, 4)
    _, near = drawn(case.link("predict"))
    [curve], (_, after) = near.lines("posterior"), case.predictives(1)
    assert near.follows(curve, lambda count: after.pmf(np.rint(count)))
    assert np.ptp(curve.x) > np.ptp(near.x_range) / 2
    assert curve.y.max() > near.y_range[1] / 3


@pytest.mark.parametrize(("others", "sixes"), [((2, 3, 2, 3, 2), 8), ((90, 40, 55, 61, 70), 12)])
def test_all_faces(drawn, others, sixes):
    counts, shapes = np.array([*others, sixes]), np.array([3.6] * 5 + [2])
    data = f"sixes={sixes}&rolls={counts.sum()}&others={','.join(map(str, others))}"
    [picture] = drawn(f"die?view=faces&alpha=2&beta=18&{data}")
    truth = stats.beta(shapes + counts, 20 + counts.sum() - shapes - counts)
    for ink, heights in (
        ("prior", shapes / 20),
        ("posterior", truth.mean()),
        ("likelihood", counts / counts.sum()),
    ):
        assert [round(dot.x[0]) for dot in picture.dots(ink)] == [1, 2, 3, 4, 5, 6]
        assert [dot.y[0] for dot in picture.dots(ink)] == up(picture, heights)
    intervals = np.transpose([rule.y for rule in picture.rules("posterior")])
    assert intervals == up(picture, np.array(truth.interval(0.95)))


@every_case
def test_guess_first(drawn, case):
    guess = round(case.estimate, 7)
    [asked] = drawn(case.link("guess", guess=guess))
    check_density(asked, *asked.lines("prior"), case.prior, "prior")
    assert asked.lines("posterior") == asked.areas() == []
    check_post(asked, "text", "your guess", guess)
    answered = drawn(case.link("guess", guess=guess, committed=1))[-1]
    check_density(answered, *answered.lines("posterior"), case.posterior, "posterior")
