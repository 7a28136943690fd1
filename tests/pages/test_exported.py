"""`priorlab export` against textbook examples and hard cases, recomputed with mpmath."""

import json
from functools import reduce
from pathlib import Path

import numpy as np
import pytest

import pages

FLAT = "alpha=1&beta=1"
TEXTBOOK = json.loads(Path(__file__).with_name("textbook.json").read_text())
HARD = {
    "coin?alpha=0.5&beta=0.5&heads=0&flips=10&interval=hdi": {
        "prior.modes": [0, 1],
        "prior.interval": [[0, 0.46077045213608], [0.53922954786392, 1]],
        "posterior.modes": [0],
        "posterior.mean": 0.0454545454545,
    },
    f"coin?{FLAT}&heads=0&flips=10&interval=hdi": {
        "prior.modes": [],
        "posterior.interval": [[0, 0.23840419038085]],
    },
    f"coin?{FLAT}&heads=0&flips=10": {"posterior.interval": [[0.0022989722138, 0.28491415291815]]},
    f"coin?{FLAT}&heads=300000&flips=10000000": {"posterior.sd": 5.39444896444e-5},
    f"coin?{FLAT}&heads=10&flips=100": {"posterior.p_above": 8.4887376834584e-18},
    f"coin?{FLAT}&heads=7000&flips=10000": {"log10_bayes_factor": 355.41017066765},
    "ab?control=2&control_n=10&treatment=7&treatment_n=10": {
        "p_treatment_better": 0.98501343857381
    },
    "ab?control=0&control_n=10&treatment=0&treatment_n=10": {"p_treatment_better": 0.5},
    "ab?control=0&control_n=10&treatment=1&treatment_n=10": {"p_treatment_better": 16 / 21},
    "ab?control=3000&control_n=1e5&treatment=3100&treatment_n=1e5": {
        "p_treatment_better": 0.90324420729995
    },
    "ab?alpha=0.001&beta=0.001&control=0&control_n=10&treatment=0&treatment_n=10": {
        "p_treatment_better": 0.5
    },
    "counts?shape=21&rate=6&n=0": {"predictive.mean": 3.5, "predictive.pmf.0": 0.039275110695488},
    "waiting?data=12,15,8,13.5,25&shape=1&rate=20&threshold=0.1": {
        "posterior.mean": 6 / 93.5,
        "posterior.p_above": 0.09603012136,
        "posterior.interval": [[0.02354967116, 0.1247949955]],
        "predictive.interval": [[0.3953694117, 79.41059667]],
        "prior_weight": 20 / 93.5,
    },
    "medical?prevalence=1%&sensitivity=90%&specificity=91%": {"ppv": 0.091743119266055},
}
CASES = [(row["link"], row["expect"]) for row in TEXTBOOK] + list(HARD.items())


def at(report, path):
    return reduce(lambda part, k: part[int(k) if k.isdigit() else k], path.split("."), report)


@pytest.mark.parametrize(("link", "expected"), CASES, ids=[link for link, _ in CASES])
def test_six_digits(exported, link, expected):
    report = exported(link)
    for path, value in expected.items():
        assert np.shape(at(report, path)) == np.shape(value), path
        np.testing.assert_allclose(at(report, path), value, rtol=1e-7, err_msg=path)


def test_what_does_not_exist_is_null(exported):
    report = exported("measurement?prior_strength=0")
    assert report["prior"]["mean"] is report["prior"]["interval"] is None
    assert report["log10_bayes_factor"] is None
    assert report["prior_weight"] == 0
    half = 1.959963984540054 * 10 / 2
    assert report["posterior"]["interval"] == [pytest.approx([110 - half, 110 + half])]


@pytest.mark.parametrize("link", ["coin?future=25", "counts?future=2.5", "counts?shape=0.01&n=0"])
def test_a_predictive_pmf_is_whole_and_has_the_stated_mean(exported, link):
    predictive = exported(link)["predictive"]
    pmf = np.array(predictive["pmf"])
    assert pmf.sum() == pytest.approx(1, abs=1e-9)
    assert pmf @ np.arange(pmf.size) == pytest.approx(predictive["mean"], rel=1e-7)


@pytest.mark.parametrize(
    "links",
    [
        ("die", "die?alpha=2&beta=10", "https://example.org/a/die?prior_mean=2/12&fbclid=x#top"),
        ("counts", "counts?total=44&n=10", "counts?shape=2&rate=1&data=44,0,0,0,0,0,0,0,0,0"),
        ("measurement", "measurement?mean=110&n=4&prior_strength=4", "measurement?level=95%25"),
    ],
)
def test_ways_to_say_the_same(exported, links):
    first, *others = (exported(link)["posterior"] for link in links)
    for other in others:
        assert other["parameters"] == pytest.approx(first["parameters"], rel=1e-14)


@pytest.mark.parametrize("name", [n for n in pages.NAMES if "priors" in pages.load(n).form.fields])
def test_the_sliders_and_another_analyst_mean_the_same_by_strength(exported, name):
    both = exported(f"{name}?view=priors&prior_mean=0.4&prior_strength=7&priors=0.4:7")["shown"]
    assert both["yours"]["posterior"]["parameters"] == both["A"]["posterior"]["parameters"]
