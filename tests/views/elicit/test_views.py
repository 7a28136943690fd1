import re
from math import log
from urllib.parse import urlencode

import mpmath
import pytest

from core.scenarios.sweep import sweep
from core.text import frames_of
from tests.printed import said


def edited(page, scenario, name, text):
    changes = page.form.fields[name].typed(text)
    return page.form.read(page.form.edit(scenario, changes).items(), scenario.link)


@pytest.mark.parametrize("link", ["elicit", "elicit?range=0.4,0.6&sure=0.9"])
def test_opens_on_a_nearly_fair_coin(shown, link):
    page = shown(link)
    assert "Beta(33.39, 33.39)" in page
    assert "asks too much" not in page


def test_a_second_statement_asks_too_much(shown):
    page = shown("elicit?also=0.3,0.8")
    assert "Between 0.3 and 0.8 0.9500 0.9997" in page
    assert "asks too much of one Beta" in page


def test_a_gamma_meets_its_range(exported):
    shape, rate = exported("elicit?family=gamma&range=1,9&sure=80%")["prior"]["parameters"].values()
    below = [float(mpmath.gammainc(shape, 0, rate * x, regularized=True)) for x in (1, 9)]
    assert below == pytest.approx([0.1, 0.9])


def test_a_normal_meets_its_quantiles(exported):
    prior = exported("elicit?family=normal&quantiles=0.5:100,0.95:120")["prior"]["parameters"]
    assert prior["mean"] == pytest.approx(100)
    assert float(mpmath.ncdf(120, 100, prior["sd"])) == pytest.approx(0.95)


@pytest.mark.parametrize("query", ["", "range=-5,500", "quantiles=0.1:-3,0.9:8&also=-9,9"])
@pytest.mark.parametrize("family", ["beta", "gamma"])
def test_another_family_leaves_no_error(opened, query, family):
    page, scenario = opened(f"elicit?family=normal&{query}")
    scenario = edited(page, scenario, "family", family)
    assert not scenario.faults
    assert family.title() in page.screen(scenario).headline


def test_from_a_range_to_quantiles_and_back(opened):
    page, scenario = opened("elicit?range=0.2,0.7&sure=0.8")
    scenario = edited(page, scenario, "quantiles", "0.5:0.3, 0.9:0.5")
    assert not scenario.faults
    assert "Beta(3.264, 7.185)" in page.screen(scenario).headline
    scenario = edited(page, scenario, "quantiles", "")
    assert not scenario.faults
    assert page.address(scenario) == page.address(opened("elicit?range=0.2,0.7&sure=0.8")[1])


@pytest.mark.parametrize("family", ["beta", "gamma", "normal"])
def test_a_preset_keeps_the_family_and_suits_it(opened, family):
    page, scenario = opened(f"elicit?family={family}")
    for preset in page.panels[1].presets[::-1]:
        scenario = page.form.read(page.edit(scenario, preset.changes).items())
        report = page.report(scenario)
        words = [statement["words"].split()[0] for statement in report["statements"]]
        assert not scenario.faults
        assert (
            f"Your prior: {family.title().replace('Normal', 'N')}("
            in page.screen(scenario).headline
        )
        assert (
            words
            == {"Range": ["Between"], "Two ranges": ["Between"] * 2, "Quantiles": ["Below"] * 2}[
                preset.label
            ]
        )
        assert ("asks too much" in said(page.screen(scenario))) == (preset.label == "Two ranges")


def test_a_presets_quantiles_can_be_cleared(opened):
    page, scenario = opened("elicit?family=gamma&example=quantiles")
    scenario = edited(page, scenario, "quantiles", "")
    assert not scenario.faults
    assert "Between 2 and 6" in said(page.screen(scenario))


@pytest.mark.parametrize(
    ("query", "parameters"),
    [
        ("range=0,0.2", [1, log(0.1) / log(0.8)]),
        ("range=0.8,1", [log(0.1) / log(0.8), 1]),
        ("range=0,0.95", [log(0.9) / log(0.95), 1]),
        ("range=0,1", [1, 1]),
        ("family=gamma&range=0,5", [1, log(10) / 5]),
        ("quantiles=0:0,0.9:0.2", [1, log(0.1) / log(0.8)]),
        ("quantiles=0:0,1:1", [1, 1]),
        ("quantiles=0:0,0.25:0.5,0.64:0.8,1:1", [2, 1]),
        ("family=gamma&quantiles=0:0,0.9:5", [1, log(10) / 5]),
    ],
)
def test_a_statement_may_reach_the_end_of_the_scale(shown, exported, query, parameters):
    prior = exported(f"elicit?{query}")["prior"]
    assert list(prior["parameters"].values()) == pytest.approx(parameters)
    assert "asks too much" not in shown(f"elicit?{query}")
    assert ("says nothing" in shown(f"elicit?{query}")) == ("0.64" not in query)


def test_a_fraction_stays_a_fraction(shown):
    assert "Between 1/6 and 1/3" in shown("elicit?range=1/6,1/3")


@pytest.mark.parametrize("view", ["prior", "data"])
@pytest.mark.parametrize(
    ("name", "stop"),
    [("low", "0.1"), ("low", "0"), ("high", "1"), ("high", "0.9"), ("sure", "50%")],
)
def test_a_slider_shows_what_release_gives(opened, view, name, stop):
    page, scenario = opened(f"elicit?range=0.2,0.7&view={view}")
    view = page.view(scenario)
    swept, sliders = sweep(page.form, scenario, page.sliders(view), view.live)
    frame = sliders[name].first_frame + sliders[name].stops.index(stop)
    released = edited(page, scenario, name, stop)
    assert frames_of(page.screen(swept).headline)[frame] == page.screen(released).headline


@pytest.mark.parametrize(
    ("family", "example"), [("beta", "coin"), ("gamma", "counts"), ("normal", "measurement")]
)
def test_one_click_carries_the_prior(opened, exported, family, example):
    page, scenario = opened(f"elicit?family={family}")
    action = page.views[0].actions(scenario)[0]
    carried = exported(f"{action.page}?{urlencode(action.changes)}")["prior"]["parameters"]
    assert action.page == example
    assert carried == pytest.approx(exported(f"elicit?family={family}")["prior"]["parameters"])


def test_the_data_that_the_prior_would_generate(shown):
    page = shown("elicit?view=data")
    assert "Expected heads 5.00 sd 1.68" in page
    assert "Draw θ from the prior" in page


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("range=0.6,0.4", "low must be below high"),
        ("range=40,60", "must lie between 0 and 1"),
        ("family=gamma&low=-1", "at or above 0"),
        ("range=0.5,0.5000001", "too narrow"),
        ("family=normal&range=0,1e-300", "too close"),
        ("quantiles=0.5:0.5,0.9:0.3", "not increasing"),
        ("quantiles=0.5:0.3,0.5:0.3", "two different quantiles"),
        ("quantiles=0.5,0.9", "colon"),
        ("quantiles=0:0.1,0.9:0.5", "can be 0 or 1 only at an end"),
        ("family=gamma&quantiles=0.5:0.3,1:1", "can be 0 or 1 only at an end"),
        ("range=0,1e-12", "too narrow"),
        ("range=0.1,0.2&low=0.1", "low conflicts with range"),
        ("also=30,80", "also must lie"),
        ("sure=1", "sure"),
        ("family=gamma&quantiles=0.2:1e-300,0.5:1", "would need a prior with an sd above"),
    ],
)
def test_bad_input_is_named(assert_refused, query, message):
    assert_refused(f"elicit?{query}", message)


@pytest.mark.parametrize("view", ["prior", "data"])
@pytest.mark.parametrize(
    "query",
    [
        "range=1e-6,2e-6",
        "range=0.001,0.999&sure=10%",
        "range=0.4999,0.5001&future=1e9",
        "family=gamma&range=1e-6,1e9",
        "family=gamma&range=0,1e6&sure=0.001",
        "family=normal&range=-1e12,1e12&sure=0.999999",
        "quantiles=" + ",".join(f"{i}/21:{i}/42" for i in range(1, 21)),
    ],
)
def test_extremes(shown, exported, view, query):
    assert not re.search(r"\b(nan|inf)\b|–", shown(f"elicit?view={view}&{query}"))
    assert exported(f"elicit?{query}")["prior"]["sd"] > 0
