"""The Python and R that Share offers print the numbers that the page computes."""

import csv
import re
import subprocess

import numpy as np
import pytest
from scipy import stats

from tests.truth import CASES, Binomial, every_case

LINKS = [
    "coin",
    "coin?alpha=1&beta=1&heads=300000&flips=10000000&threshold=0.03",
    "coin?alpha=1&beta=1&heads=0&interval=hdi",
    "coin?alpha=0.5&beta=0.5&flips=0&interval=hdi",
    "die?interval=hdi&level=0.8",
    "counts",
    "counts?prior_strength=0&total=3&n=0.25&interval=hdi",
    "waiting",
    "waiting?prior_strength=0&n=1&total=0.004&interval=hdi&threshold=300",
    "measurement",
    "measurement?prior_strength=0&data=-3,4.5&sigma=2&threshold=1",
    "measurement?data=",
    "measurement?sigma=unknown",
    "measurement?sigma=unknown&prior_strength=0&interval=hdi",
    "measurement?sigma=unknown&data=104&prior_sigma_strength=3",
    "medical",
    "medical?results=pos,neg,pos&prevalence=0.001&sensitivity=0.8",
    "ab",
    "ab?control=3000&control_n=1e5&treatment=3100&treatment_n=1e5",
    "ab?control=3&control_n=10&treatment=310000&treatment_n=1e6",
    "ab?alpha=0.001&beta=0.001&control=0&control_n=10&treatment=0&treatment_n=10",
]


def expected(report):
    if "ppv" in report:
        return [report["p_disease"], report["p_positive"], report["npv"]]
    if "lift" in report:
        return [report[k] for k in ("p_treatment_better", "lift", "loss_control", "loss_treatment")]
    posterior = report["posterior"]
    return [posterior["mean"], *np.ravel(posterior["interval"]), posterior["p_above"]]


@pytest.fixture
def printed(opened, capsys):
    """The numbers that a link's code prints."""

    def printed(link, language):
        page, scenario = opened(link)
        code = getattr(page.code(scenario), language)
        if language == "python":
            exec(code, {})
            output = capsys.readouterr().out
        else:
            run = subprocess.run(["Rscript", "-"], input=code, capture_output=True, text=True)
            output = run.stdout + run.stderr
        return [float(n) for n in re.findall(r"(?<= )-?\d[\d.e+-]*(?=\s)", output)]

    return printed


in_both_languages = pytest.mark.parametrize("language", ["python", "r"])


@in_both_languages
@pytest.mark.parametrize("link", LINKS)
def test_code_reproduces_the_headline_numbers(opened, exported, printed, link, language):
    page, scenario = opened(link)
    slack = 2e-3 if "draws" in getattr(page.code(scenario), language) else 1e-8
    assert printed(link, language) == pytest.approx(expected(exported(link)), rel=1e-6, abs=slack)


def headline(truth, case):
    return [truth.mean(), *truth.interval(0.95), truth.sf(case.threshold)]


def in_summary(summary):
    return [summary["mean"], *summary["interval"][0], summary["p_above"]]


def views(case):
    """For each view: its settings, the truth, and where `shown` has the same numbers."""
    other = case.but(mean=round(case.estimate, 7), strength=3)
    twice, others_twice = (c.but(total=2 * c.total, size=2 * c.size) for c in (case, other))
    best, second = case.likelihood([case.estimate, case.threshold])
    area = best / case.rescaled_likelihood.pdf(case.estimate)
    batch, with_batch = case.plus(case.total)
    interval = "wald_interval" if case.classical_interval == "Wald" else "t_interval"
    return {
        "hand": (
            {},
            [best, second, best / second, area, case.posterior.mean()],
            lambda s: [*s["likelihood"], s["ratio"], s["area"], s["posterior"]["mean"]],
        ),
        "steps": (
            {"added": batch},
            headline(with_batch.posterior, case),
            lambda s: in_summary(s["posterior"]),
        ),
        "priors": (
            {"priors": f"{other.mean}:3"},
            headline(case.posterior, case) + headline(other.posterior, case),
            lambda s: in_summary(s["yours"]["posterior"]) + in_summary(s["A"]["posterior"]),
        ),
        "more": (
            {"more": twice.size, "rival_mean": other.mean, "rival_strength": 3},
            [twice.posterior.mean(), others_twice.posterior.mean()],
            lambda s: [s["posterior"]["mean"], s["rival"]["mean"]],
        ),
        "classical": (
            {},
            [
                *headline(case.posterior, case),
                *(case.estimate, *case.confidence.interval(0.95), case.p_value),
                np.log10(case.evidence / second),
            ],
            lambda s: [
                *in_summary(s["posterior"]),
                *(s["estimate"], *s[interval], s["p_value"], s["log10_bayes_factor"]),
            ],
        ),
        "predict": (
            {"future": 5},
            [n for truth in case.predictives(5) for n in (truth.mean(), truth.std())],
            lambda s: [*s["before"].values(), *s["after"].values()],
        ),
    }


@every_case
@pytest.mark.parametrize("view", views(CASES[0]))
def test_share_gives_what_the_view_shows(exported, printed, case, view):
    settings, truth, in_shown = views(case)[view]
    link, truth = case.link(view, **settings), pytest.approx(truth, rel=1e-7)
    report = exported(link)
    assert in_shown(report["shown"]) == truth
    assert report["posterior"]["mean"] == pytest.approx(case.posterior.mean())
    assert printed(link, "python") == truth
    if case in CASES[4::2]:  # R takes a while to start
        assert printed(link, "r") == truth


@in_both_languages
def test_share_gives_the_tipping_points(exported, printed, language):
    case = Binomial("coin", 0.5, 10, 3, 20, 0.5)
    tails = [case.tail, case.but(mean=0.76).tail, case.but(strength=53.8).tail]
    assert printed(case.link("tipping"), language) == pytest.approx(tails)
    shown = {"probability": case.tail, "tipping_mean": 0.76, "tipping_strength": 53.8}
    assert exported(case.link("tipping"))["shown"] == pytest.approx(shown)


@in_both_languages
def test_share_gives_every_face(exported, printed, language):
    link, shapes = "die?view=faces&others=2,3,2,4,1", np.array([4, 5, 4, 6, 3, 10])
    truth = np.transpose([shapes / 32, *stats.beta.interval(0.95, shapes, 32 - shapes)]).ravel()
    assert printed(link, language) == pytest.approx(truth)
    faces = exported(link)["shown"]["faces"]
    assert np.ravel([in_summary(face)[:3] for face in faces]) == pytest.approx(truth)


@in_both_languages
@pytest.mark.parametrize("interval", ["central", "hdi"])
def test_share_gives_sigma_and_both_intervals_for_mu(exported, printed, language, interval):
    link = f"measurement?sigma=unknown&view=sigma&interval={interval}"
    shown = exported(link)["shown"]
    mu, if_known, sigma = (shown[key]["interval"][0] for key in ("posterior", "if_known", "sigma"))
    truth = [*mu, *if_known, shown["sigma"]["median"], *sigma]
    assert printed(link, language) == pytest.approx(truth, rel=1e-6)


def test_the_csv_has_the_screens_number(command, tmp_path):
    command("export", "coin?view=steps&alpha=1&beta=1&added=21:30", "-o", tmp_path / "steps.csv")
    with (tmp_path / "steps.csv").open(encoding="utf-8-sig") as file:
        values = {row["name"]: row["value"] for row in csv.DictReader(file)}
    assert float(values["shown.posterior.mean"]) == pytest.approx(29 / 42)
    assert float(values["posterior.mean"]) == pytest.approx(8 / 12)


def test_a_view_without_an_answer_shares_the_pages_own_numbers(exported, printed):
    link = "coin?view=classical&flips=0"
    assert exported(link)["shown"] is None
    assert printed(link, "python") == pytest.approx(expected(exported(link)))
