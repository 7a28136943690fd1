"""The measurement page with σ unknown: its answers, its messages, and how σ comes to be unknown."""

import random

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import pages
from core.scenarios.sweep import sweep
from core.screens import files
from core.text import frames_of
from core.ui.visit import Visit
from tests.pages.test_any_link import check, random_link
from tests.pictures import pictures

PAGE = pages.load("measurement")
VIEWS = [view.name for view in PAGE.views]
UNKNOWN = "measurement?sigma=unknown"


def visit(link, *edits):
    """The browser sends the link back before each edit."""
    current = Visit.resumed(PAGE, {"link": link})
    for edit in edits:
        current = Visit.resumed(PAGE, current.held).after(edit)
    return current


def typed(name, text):
    return {"name": name, "text": text}


def test_no_prior_gives_the_classical_t_interval(exported):
    report = exported(f"{UNKNOWN}&data=104,118,97,121&prior_strength=0&prior_sigma_strength=0")
    posterior = report["posterior"]
    assert posterior["parameters"] == approx({"location": 110, "scale": 5.700877125, "df": 3})
    assert posterior["interval"] == [approx([91.85726466, 128.1427353])]
    assert posterior["p_above"] == approx(0.9111568652)
    assert report["sigma"]["interval"] == [approx([6.458974596, 42.51197975])]
    assert report["predictive"]["interval"] == [approx([69.43161047, 150.5683895])]


def test_tap_water(exported):
    """From Clyde and others, An Introduction to Bayesian Thinking."""
    prior = "prior_mean=35&prior_strength=25&prior_sigma=12.5&prior_sigma_strength=24"
    report = exported(f"{UNKNOWN}&mean=55.5239&sd=23.254&n=28&{prior}")
    expected = {"location": 45.84281509, "scale": 2.945663663, "df": 52}
    assert report["posterior"]["parameters"] == approx(expected)
    assert report["posterior"]["interval"] == [approx([39.93190852, 51.75372167])]
    assert report["sigma"]["interval"] == [approx([17.99971229, 26.53303729])]
    assert report["predictive"]["interval"] == [approx([2.406699993, 89.2789302])]


def test_the_noise_view_shows_what_a_known_sigma_would_claim(opened, shown):
    link = f"{UNKNOWN}&prior_strength=0&view=sigma"
    assert f"μ is {2 * stats.t.cdf(1.96, 3) - 1:.0%} likely to be in it" in shown(link)
    assert "6.5 to 42.5" in shown(link)
    of_sigma, of_mu = pictures(*opened(link))
    variance = stats.invgamma(1.5, scale=1.5 * 130)
    assert of_sigma.follows(*of_sigma.lines("posterior"), lambda s: 2 * s * variance.pdf(s**2))
    assert of_mu.follows(*of_mu.lines("posterior"), stats.t(3, 110, 130**0.5 / 2).pdf)
    assert of_mu.follows(*of_mu.lines("rival"), stats.norm(110, 130**0.5 / 2).pdf)
    assert "μ, σ = 10 98.1 to 111.9" in shown("measurement?view=sigma")


@pytest.mark.parametrize("more", ["", "&prior_sigma=3&prior_sigma_strength=5"])
def test_prior_sd_stays_the_width_of_the_prior(opened, shown, more):
    [picture] = pictures(*opened(f"{UNKNOWN}&prior_sd=7{more}"))
    truth = stats.t(5, 100, 7) if more else stats.norm(100, 7)
    assert picture.follows(*picture.lines("prior"), truth.pdf)
    assert ("drawn as if σ = 11.4" in shown(f"{UNKNOWN}&prior_sd=7{more}")) == (not more)


def test_what_does_not_exist_is_not_claimed(shown, exported):
    link = f"{UNKNOWN}&data=104,118&prior_strength=0"
    assert "Posterior median 111 no finite sd" in shown(link)
    posterior = exported(link)["posterior"]
    assert (posterior["mean"], posterior["median"]) == (None, 111)
    assert posterior["interval"] == [approx(stats.t.interval(0.95, 1, 111, 7))]
    assert "prior is improper, so it predicts nothing" in shown(f"{UNKNOWN}&view=predict")
    one = f"{UNKNOWN}&data=104&prior_sigma_strength=3&view=classical"
    assert "none: it needs more readings" in shown(one)
    assert "needs its sd too" in shown(f"{UNKNOWN}&view=steps&added=1000:10")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("data=104", "One reading has no spread"),
        ("data=0.1,0.1,0.1", "Identical readings have no spread"),
        ("data=", "Give two readings that differ"),
        ("mean=5&n=3", "or their sd beside their mean"),
    ],
)
def test_too_little_gets_a_message_and_loses_nothing(opened, shown, command, view, data, message):
    link = f"{UNKNOWN}&{data}&prior_strength=2&view={view}"
    scenario = opened(link)[1]
    assert scenario.faults == ()
    assert scenario.link.items() >= scenario.given.items()
    assert message in shown(link)
    status, output, messages = command("export", link)
    assert (status, output, message in messages) == (2, "", True)


@pytest.mark.parametrize(
    ("link", "before", "sigma"),
    [
        ("measurement", [], "unknown"),
        (visit("measurement").link, [typed("prior_mean", "90")], "unknown"),
        ("measurement", [typed("sigma", "10")], "10"),
        ("measurement", [typed("sigma", "2"), {"press": "reset"}], "unknown"),
        ("measurement?sigma=10", [typed("prior_mean", "90")], "10"),
        ("measurement?sigma=2", [], "2"),
        (UNKNOWN, [{"press": "preset:Make σ known"}], "10"),
    ],
)
def test_own_readings_make_sigma_unknown_unless_it_was_stated(
    exported, tmp_path, link, before, sigma
):
    after = visit(link, *before, typed("data", "99 103 96"))
    assert after.scenario.link["sigma"] == sigma
    assert bool(after.notice) == (sigma == "unknown")
    (tmp_path / "data.csv").write_text("99\n103\n96\n")
    report = exported(visit(link, *before).link, "--data", tmp_path / "data.csv")
    assert ("sigma" in report) == (sigma == "unknown")
    assert report["posterior"]["sd"] == approx(exported(after.link)["posterior"]["sd"])


def test_identical_readings_in_a_file_have_no_spread(command, tmp_path):
    (tmp_path / "data.csv").write_text("0.1\n0.1\n0.1\n")
    status, _, messages = command("export", "measurement", "--data", tmp_path / "data.csv")
    assert (status, "Identical readings" in messages) == (2, True)


def test_two_readings_on_another_scale_are_offered_no_prior(opened):
    assert PAGE.refit(opened(f"{UNKNOWN}&data=0.51,0.53")[1])["prior_strength"] == "0"
    assert PAGE.refit(opened(UNKNOWN)[1]) == {}


def test_switching_there_and_back_loses_nothing():
    there = visit("measurement?sigma=2.5", {"press": "preset:Make σ unknown"})
    assert there.scenario.link["sigma"] == "unknown"
    back = visit(there.link, {"press": "preset:Make σ known"})
    assert back.link == visit("measurement?sigma=2.5").link
    assert visit("measurement", typed("sigma", " Unknown")).scenario.link["sigma"] == "unknown"


def test_simulated_batches_bring_their_sd_and_problems_keep_sigma_unknown(exported):
    link = visit(
        f"{UNKNOWN}&view=steps", *[{"press": f"action:Simulate {n}"} for n in (1, 100)]
    ).link
    assert exported(link)["shown"]["posterior"]["parameters"]["df"] == 105
    assert "sigma" in exported(f"{UNKNOWN}&view=guess&problem=2")


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "guess"])
@pytest.mark.parametrize("strength", [0, 5])
def test_the_prior_stage_withholds_the_readings(opened, shown, view, strength):
    link = f"{UNKNOWN}&prior_sigma_strength={strength}&view={view}&present=1&reveal=prior"
    link += "&rival_mean=0.3&rival_strength=5&gap=0.1&priors=0.3:5"
    # With no prior on σ, the chart takes its scale from their spread.
    other = "data=95,97,91" if strength else "data=54,68"
    assert shown(f"{link}&data=104,118") == shown(f"{link}&{other}")
    assert b"posterior" not in files.file(*opened(link.replace("=prior&", "=data&")), "csv")


@pytest.mark.parametrize("view", VIEWS)
def test_random_extremes(view):
    rng = random.Random(view)
    for _ in range(25):
        check(PAGE, [("sigma", "unknown"), *random_link(PAGE, view, rng)])


@pytest.mark.parametrize("name", VIEWS[:-1])
def test_a_frame_says_what_its_own_link_says(opened, name):
    scenario = opened(f"{UNKNOWN}&view={name}")[1]
    view = PAGE.view(scenario)
    swept, sliders = sweep(PAGE.form, scenario, PAGE.sliders(view), view.live)

    def said(screen):
        return [*(stat.value for stat in screen.stats), *screen.blocks]

    frames = [frames_of(text) for text in said(PAGE.screen(swept))]
    for slider in sliders.values():
        for position in np.linspace(0, len(slider.stops) - 1, 3).astype(int):
            link = PAGE.form.edit(scenario, {slider.field.name: slider.stops[position]})
            frame, moved = slider.first_frame + position, PAGE.form.read(link.items())
            assert [f[frame % len(f)] for f in frames] == said(PAGE.screen(moved)), link


def test_the_examples_sd_does_not_pass_for_that_of_a_typed_mean():
    scenario = visit(
        "measurement", typed("mean", "50"), typed("n", "30"), typed("sigma", "unknown")
    ).scenario
    assert scenario.link["sd"] == ""
    kept = visit(f"{UNKNOWN}&data=1,3,5", typed("mean", "50")).scenario
    assert kept.link["sd"] == "2"


def test_typed_readings_on_another_scale_are_told_how_to_drop_the_prior():
    assert "strength of 0" in visit("measurement", typed("data", "0.0031 0.0027 0.0035")).notice
    assert "strength of 0" not in visit("measurement", typed("data", "98 107 103")).notice


@pytest.mark.parametrize("split", ["data=5&added=6,7", "n=0&added=5,6,7"])
def test_added_readings_supply_the_spread(shown, split):
    low, high = stats.t.interval(0.95, 3, (2 * 6 + 3 * 6) / 5, (2 / 3 / 5) ** 0.5)
    page = shown(f"{UNKNOWN}&view=steps&prior_mean=6&prior_strength=2&{split}")
    assert f"{low:.2f} to {high:.2f}" in page
    assert "no spread" in shown(f"{UNKNOWN}&view=steps&data=5&added=5")


def test_a_prior_given_sigma_keeps_the_digits_of_its_mean(shown):
    assert "N(0.00365, σ²/4)" in shown(
        f"{UNKNOWN}&data=0.003,0.002&prior_mean=0.00365&prior_strength=4"
    )
