"""What the conjugate pages say, taken as claims and checked."""

import re

import numpy as np
import pytest
from scipy import stats

from core.scenarios.values import Key
from core.text import at_rest
from tests.pictures import number
from tests.truth import CASES, OPENING, Binomial, Gaussian, Poisson, every_case

NUMBER = r"(?:[<>] )?−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?(?: × 10\^−?\d+)?"
FINE_READINGS = "measurement?data=100.02,100.04,100.03,100.05&sigma=0.02&prior_sd=0.02"


def printed(pattern, text):
    """The numbers at each # of a pattern, as text."""
    found = re.search(pattern.replace("#", f"({NUMBER})"), text)
    assert found, (pattern, text)
    return found.groups()


def last_digit(text):
    """What 1 in the last printed place is worth."""
    figure, *exponent = re.split(r"e| × 10\^", text)
    return 10.0 ** (sum(map(number, exponent)) - len(figure.partition(".")[2]))


def check(pattern, text, *truths):
    """Each printed number is its truth, rounded."""
    for said, truth in zip(printed(pattern, text), truths, strict=True):
        if said[0] in "<>":
            assert (truth < number(said[2:])) == (said[0] == "<"), pattern
        else:
            assert abs(number(said) - truth) <= 0.5001 * last_digit(said), (pattern, said, truth)


@pytest.fixture
def pressed(opened):
    """The link after a press on one of its view's buttons."""

    def pressed(link, label):
        page, scenario = opened(link)
        [action] = [a for a in page.view(scenario).actions(scenario) if a.label == label]
        changes = action.changes() if callable(action.changes) else action.changes
        settings = page.edit(scenario, changes)
        return f"{page.name}?" + "&".join(f"{name}={text}" for name, text in settings.items())

    return pressed


@every_case
def test_update(shown, case):
    page, truth = shown(case.link()), case.posterior
    check("Posterior mean # sd #", page, truth.mean(), truth.std())
    check("95% likely to be # to #", page, *truth.interval(0.95))
    check(r"\) # was #", page, case.tail, case.prior.sf(case.threshold))
    check("prior #% data", page, 100 * case.prior_weight)


@every_case
@pytest.mark.parametrize(
    ("view", "pattern"),
    [
        ("update", "Posterior mean #"),
        ("hand", r"Its mean .*? = #"),
        ("steps", "Posterior mean #"),
        ("priors", r"yours .*?\) .*?\) #"),
        ("more", "Your mean #"),
        ("classical", "likeliest mean #"),
    ],
)
def test_digits_follow_the_spread(shown, case, view, pattern):
    case = case.but(total=case.total * 1000, size=case.size * 1000)
    page = shown(case.link(view))
    check(pattern, page, case.posterior.mean())
    assert last_digit(*printed(pattern, page)) <= case.posterior.std() / 9.99


@every_case
def test_by_hand(shown, case):
    page, best, other = shown(case.link("hand")), *case.likelihood([case.estimate, case.threshold])
    check(r"L\(#\) # L\(\S+\) # Ratio #", page, case.estimate, best, other, best / other)
    [area] = printed(r"Area (\S+)", page)
    expected = best / case.rescaled_likelihood.pdf(case.estimate)
    assert number(area) == pytest.approx(expected, rel=0.005)


def _awkward(rng):
    """Long decimals, and a prior far from the data."""
    for case in CASES * 3:
        mean = case.mean + (case.mean - case.estimate) * rng.uniform(0, 0.5)
        yield case.but(mean=mean, strength=case.strength * 10 ** rng.uniform(-1, 3)).link("hand")


@pytest.mark.parametrize(
    "link", [f"{FINE_READINGS}&view=hand", *_awkward(np.random.default_rng(1))]
)
def test_a_printed_sum_adds_up(shown, link):
    page, average = shown(link), "# over # × # [+] # over # × # = #"
    s, whole, mean, n, again, estimate, _ = map(number, printed(average, page))
    assert whole == again == pytest.approx(s + n, rel=1e-14)
    check("Its mean .*? = #", page, s / whole * mean + n / whole * estimate)
    if "sigma=unknown" in link:
        *squares, _ = map(number, printed("gap # [+] # [+] # = #", page))
        check("gap .*? = #", page, sum(squares))
        squares, df, strength, scale = map(number, printed("# over # × # ≈ #", page))
        assert scale**2 == pytest.approx(squares / df / strength, rel=0.011)
    elif link.startswith("measurement"):
        first, second = map(number, printed("Precisions add # [+] #", page))
        check("Precisions add .*? = #", page, first + second)


def test_by_hand_tells_close_points_apart(shown):
    page = shown(f"{FINE_READINGS}&view=hand")
    assert "1 over 5 × 100 + 4 over 5 × 100.035 = 100.0280" in page
    assert printed(r"L\(#\) \S+ L\(#\)", page) == ("100.035", "100")
    page = shown("coin?view=hand&heads=1&flips=3&threshold=0.3333")
    assert len(set(printed(r"L\(#\) \S+ L\(#\)", page))) == 2


def test_by_hand_says_what_the_likelihood_is_and_why_its_area_is_one(shown):
    assert "L(λ) is the chance of this total" in shown("counts?view=hand")
    assert "L(μ) is the density of this average" in shown("measurement?view=hand")
    assert "area is 1 only because the Normal curve" in shown("measurement?view=hand")
    assert "area is 1 only because the exposure" in shown("counts?view=hand&data=3")
    assert "area is 1" not in shown("counts?view=hand&total=3&n=1.0001")
    assert "θ^8 (1−θ)^0 " in shown("coin?view=hand&prior_mean=0.9")


@every_case
def test_classical(shown, case):
    page = shown(case.link("classical"))
    check("MLE #", page, case.estimate)
    check(f"# to # {case.classical_interval}", page, *case.confidence.interval(0.95))
    check("median #", page, case.posterior.median())
    check("p-value # .*? it is #", page, case.p_value, case.tail)


@every_case
@pytest.mark.parametrize("share", [0.5, 0.0001])
def test_the_bayes_factor_favours_the_side_that_predicted_better(shown, case, share):
    case = case.but(threshold=case.rescaled_likelihood.ppf(share))
    page, factor = shown(case.link("classical")), case.evidence / case.likelihood(case.threshold)
    winner = "your prior over . =" if factor > 1 else r". = \S+ over your prior"
    check(f"Bayes factor # to 1 for {winner}", page, max(factor, 1 / factor))


@every_case
def test_predict(shown, case):
    page, (before, after) = shown(case.link("predict", future=7)), case.predictives(7)
    check("before # sd #", page, before.mean(), before.std())
    check("after # sd #", page, after.mean(), after.std())


def verdict(page):
    """The probability's side, by the tipping view's own sentence: >, < or neither."""
    [side] = printed(r"You are (?:at least \S+ sure that (?:. )?|less than \S+ sure )(\S+)", page)
    return {">": 1, "treatment": 1, "<": -1, "control": -1, "either": 0}[side]


def side_of(probability, bar=0.95):
    return int(probability >= bar) - int(probability <= 1 - bar)


@pytest.mark.parametrize(
    "case",
    [
        *CASES,
        Binomial("coin", 0.5, 10, 3, 20, 0.5),
        Binomial("coin", 0.5, 10, 4, 10, 0.5),
        Binomial("coin", 0.5, 10, 499_970_000, 10**9, 0.5),
        Binomial("die", 0.1, 0, 8, 20, 0.2),
        Poisson("counts", 400, 500, 4014, 10, 400),
        Gaussian("measurement", -1000, 0, 440, 4, 100, sigma=10),
        Gaussian("measurement", 100, 1, 400.14, 4, 100, sigma=0.02),
    ],
    ids=lambda case: case.link(),
)
def test_a_tipping_point_tips_when_typed_and_nothing_nearer_does(shown, case):
    page, side = shown(case.link("tipping")), side_of(case.tail)
    assert verdict(page) == side
    tips = printed(r"Tips at prior mean (\S+) Tips at strength (\S+)", page)
    assert tips != ("–", "–")
    for name, tip in zip(("mean", "strength"), tips, strict=True):
        if tip != "–":
            assert f"{name} of {tip}" in page
            typed = case.but(**{name: number(tip)})
            assert verdict(shown(typed.link("tipping"))) == side_of(typed.tail) != side
            # Below the map there is no point nearer than its edge.
            if tip != "0.1":
                short = number(tip) - np.copysign(
                    last_digit(tip), number(tip) - getattr(case, name)
                )
                between = np.linspace(getattr(case, name), short, 50)
                assert {side_of(p) for p in case.but(**{name: between}).tail} == {side}
                assert abs(typed.tail - 0.5) == pytest.approx(0.45, abs=0.0011)


@pytest.mark.parametrize(
    "link", ["ab?", "ab?control=30&treatment=12&", "ab?treatment=11&control_n=200&"]
)
def test_an_ab_tipping_point_tips_when_typed(shown, exported, link):
    page, side = shown(f"{link}view=tipping"), side_of(exported(link)["p_treatment_better"], 0.8)
    assert verdict(page) == side
    [tip] = printed(r"a strength of (\d{3,}|\d\d?\.\d+) visitors", page)
    assert side_of(exported(f"{link}prior_strength={tip}")["p_treatment_better"], 0.8) != side


def test_tipping_points_below_the_threshold_and_for_improper_priors(shown):
    # The edges are at 0.7592 and 53.73, so 0.759 and 53.7 would fall short.
    page = shown("coin?view=tipping&heads=3&flips=20")
    assert (
        "sure that θ < 0.5. That changes at a prior mean of 0.760, or at a strength of 53.8" in page
    )
    page = shown("counts?view=tipping&shape=0.5&rate=0&data=5,7,6,4,8,6")
    check(r"P\(λ > 4\) #", page, stats.gamma.sf(4, 36.5, scale=1 / 6))
    assert "at least 95% sure that λ > 4. Your improper prior has no mean" in page
    assert verdict(shown("coin?view=tipping&alpha=0&beta=0&heads=1")) == -1
    assert verdict(shown("ab?view=tipping&alpha=0&beta=0")) == 1
    assert "Neither slider" in shown("coin?view=tipping&threshold=0")


def test_a_tipping_strength_is_whole_when_large_and_agrees_with_its_noun(shown):
    def strength(case, tips_at):
        threshold = case.but(strength=tips_at).posterior.isf(0.95)
        return printed(
            r"strength of (\S+ \w+)", shown(case.but(threshold=threshold).link("tipping"))
        )

    assert strength(Binomial("coin", 0.5, 10, 700, 1000, 0), 13114.3) == ("13115 flips",)
    assert strength(Poisson("counts", 2, 0.2, 44, 10, 0), 0.9999) == ("1.000 periods",)


def test_a_probability_just_short_of_the_bar_is_not_rounded_up_to_it(shown):
    threshold = stats.beta.isf(0.9498, 12, 8)
    page = shown(f"coin?view=tipping&threshold={threshold}")
    assert (verdict(page), *printed(r"\) # Tips", page)) == (0, "0.949800")


@pytest.mark.parametrize("case", OPENING, ids=lambda case: case.page)
def test_the_hidden_value_is_the_one_that_made_the_data(pressed, exported, case):
    def revealed(link):
        return exported(pressed(link, f"Reveal {symbol}"))["shown"]["hidden"]

    symbol = {"counts": "λ", "waiting": "λ", "measurement": "μ"}.get(case.page, "θ")
    link = case.link("steps")
    for _ in range(20):
        link = pressed(link, "Simulate 100")
    assert exported(link)["shown"]["hidden"] is None
    hidden, made = revealed(link), printed("(added=[^&]*).*(hidden=[^&]*)", link)
    total = sum(map(number, re.findall("([^=,]*):100", made[0])))
    simulated = case.but(total=total, size=2000)
    assert abs(simulated.estimate - hidden) < 4 * simulated.standard_error

    edited = case.but(total=case.total // 2, mean=case.mean / 2).link("steps")
    again = pressed(link.replace("view=steps", "view=predict"), "Run again")
    assert revealed("&".join([edited, *made])) == hidden
    assert revealed(again.replace("view=predict", "view=steps")) == hidden
    assert revealed(pressed(link, "Start over")) != hidden


@pytest.mark.parametrize("code", ["0.5", "4000000000000000", "7ff8000000000000"])
def test_a_hidden_value_that_is_no_chance_is_refused(opened, code):
    assert [p.name for p in opened(f"coin?view=steps&hidden={code}")[1].faults] == ["hidden"]


def test_simulated_readings_keep_their_noise_far_from_zero(pressed, opened):
    link = "measurement?view=steps&mean=1e9&prior_mean=1e9&sigma=0.001"
    for _ in range(20):
        link = pressed(link, "Simulate 1")
    readings = [reading for reading, _ in opened(link)[1][Key("added")]]
    assert np.std(readings) == pytest.approx(0.001, rel=0.5)


@every_case
def test_more_data_opens_at_the_users_data_with_a_rival_in_sight(opened, shown, case):
    page, scenario = opened(case.link("more"))
    assert (scenario[Key("more")], scenario.faults) == (case.size, ())
    assert case.size / 3 < scenario[Key("rival_strength")] < 3 * case.size
    rival = case.but(mean=scenario[Key("rival_mean")], strength=scenario[Key("rival_strength")])
    text = shown(case.link("more"))
    check("Your mean # Rival's mean #", text, case.posterior.mean(), rival.posterior.mean())

    def apart(n):
        yours, theirs = (c.resized(n).posterior for c in (case, rival))
        return abs(yours.mean() - theirs.mean())

    enough = number(*printed("each other after #", text))
    assert apart(enough) <= scenario[Key("gap")] * (1 + 1e-12) < apart(enough - 1)
    sizes = page.screen(scenario).figures[-1].x
    assert case.size < enough < 10**sizes.high


@pytest.mark.parametrize(
    ("link", "size", "low", "high"),
    [
        ("coin?heads=30&flips=10000", 10_000, 0.001, 0.01),
        ("die?sixes=30&rolls=10000", 10_000, 0.001, 0.02),
        ("counts?data=400,410,390&shape=800&rate=2", 3, 420, 600),
        ("counts?total=3&n=0.25", 0.25, 1, 50),
        ("measurement?data=0.51,0.53&sigma=0.02&prior_strength=0", 2, 0.5, 0.6),
    ],
)
def test_the_rival_is_on_the_scale_of_the_data(opened, link, size, low, high):
    _, scenario = opened(f"{link}&view=more")
    assert scenario[Key("more")] == size
    assert low < scenario[Key("rival_mean")] < high


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("counts?view=more&rival_strength=1e12", "rival_strength"),
        ("coin?view=more&rival_strength=2e9", "rival_strength"),
        ("coin?view=more&rival_mean=1e-9", "rival_mean"),
        ("counts?view=priors&priors=2:1,5:1e12", "priors"),
    ],
)
def test_other_analysts_have_the_users_limits(opened, link, name):
    [problem] = opened(link)[1].faults
    assert problem.name == name
    assert "must be from 0.001 to 1,000,000,000" in problem.message


@pytest.mark.parametrize(
    "link",
    [
        "coin?heads=1e9&flips=1e9",
        "coin?alpha=0&beta=0",
        "coin?alpha=0.001&beta=1e9&flips=0",
        "counts?total=1e9&n=1e-9",
        "counts?total=0&n=1e9",
        "counts?prior_mean=1e12&prior_strength=1e-9&n=0",
        "measurement?mean=1e12&n=1e9&sigma=1e-12",
    ],
)
def test_the_default_rivals_are_within_limits(opened, link):
    assert opened(link)[1].faults == ()


def test_an_end_too_small_for_a_float_is_zero(shown, exported):
    link = "coin?alpha=0.001&beta=0.001&heads=0&flips=10"
    assert number(*printed("likely to be # to", shown(link))) == 0
    assert exported(link)["posterior"]["interval"][0][0] == 0


def test_data_are_told_as_they_were_given(shown):
    assert "3 events in 10.25 periods" in shown("counts?total=3&n=10.25")
    assert "3 events in 1,234.5 periods" in shown("counts?total=3&n=1234.5")
    assert "averaging 1000000.0125 " in shown("measurement?mean=1000000.0125&sigma=0.01")


@every_case
@pytest.mark.parametrize(
    ("view", "pattern", "truths"),
    [
        ("update", "mean: #", lambda c: [c.posterior.mean()]),
        ("hand", r"L\(#\): #", lambda c: [c.estimate, c.likelihood(c.estimate)]),
        ("steps", "interval: # to #", lambda c: c.posterior.interval(0.95)),
        ("priors", r"yours: .*?\), #", lambda c: [c.posterior.mean()]),
        ("tipping", r"\): #\. You are", lambda c: [c.tail]),
        ("more", "Your mean: #", lambda c: [c.posterior.mean()]),
        (
            "classical",
            "MLE #.*p-value #.*mean #",
            lambda c: [c.estimate, c.p_value, c.posterior.mean()],
        ),
        ("predict", "after: #", lambda c: [c.predictives(2)[1].mean()]),
    ],
)
def test_a_saved_figure_names_its_prior_its_data_and_its_numbers(
    opened, case, view, pattern, truths
):
    page, scenario = opened(case.link(view, future=2))
    caption = at_rest(page.screen(scenario).caption)
    assert re.search(r"(Beta|Gamma|N|t)\(", caption)
    assert re.search(f"{case.size:,} (flip|roll|period|reading|wait)s", caption)
    assert not re.search("</|&\\w+;", caption)
    check(pattern, caption, *truths(case))


def test_the_saved_faces_name_only_what_was_counted(opened):
    for others, told in (
        ("", "8 sixes in 20 rolls."),
        ("&others=2,3,2,4,1", "2, 3, 2, 4, 1, 8 times"),
    ):
        page, scenario = opened(f"die?view=faces{others}")
        assert told in page.screen(scenario).caption
        check(r"#\. Each bar", page.screen(scenario).caption, 10 / 32)


def test_waits_are_weighed_by_their_time(shown):
    page = shown("waiting?data=5e6,3e6,9e6")
    assert "worth 4 waits lasting 40" in page
    assert "prior 0%" not in shown("waiting?shape=10&rate=0")
    check("Area #", shown("waiting?data=5e6,3e6,9e6&view=hand"), 3 / 17e6**2)
