import re

import pytest

METHODS = ["grid", "accept-reject", "importance", "metropolis"]


@pytest.mark.parametrize(
    ("settings", "figures"),
    [
        ("", ["Exact mean 104.00 sd 3.94", "Normal model 105.00"]),
        ("data=104,118,97,221", ["Exact mean 102.76", "Normal model 117.50"]),
        ("target=bioassay", ["Exact intercept 0.775", "Exact slope 8.40", "Racine et al. (1986)"]),
        ("target=coin", ["Exact mean 0.600 sd 0.107"]),
    ],
)
def test_lecture_figures(shown, settings, figures):
    text = shown(f"sampling?{settings}")
    assert [figure for figure in figures if figure not in text] == []


def test_only_the_chosen_models_controls_are_shown(shown):
    text = shown("sampling?target=coin")
    assert "Heads" in text
    assert "Mistype" not in text and "Racine" not in text


@pytest.mark.parametrize("target", ["t", "bioassay", "coin"])
def test_every_method_is_within_its_error_of_the_exact_answer(exported, target):
    report = exported(f"sampling?view=compare&target={target}")
    assert list(report["methods"]) == METHODS
    for run in report["methods"].values():
        found = run["estimate"]
        for i, exact in enumerate(report["exact"]["mean"]):
            error = found["mean_error"][i] or 0.01 * report["exact"]["sd"][i]
            assert abs(found["mean"][i] - exact) < 4 * error


@pytest.mark.parametrize(
    "settings",
    [
        "dimensions=15",
        *(f"dimensions=15&budget=60000&seed={seed}" for seed in (1, 2, 3)),
        *(f"dimensions=20&budget=80000&target={target}" for target in ("t", "bioassay", "coin")),
    ],
)
def test_in_many_dimensions_only_metropolis_answers(exported, settings):
    *broken, chains = exported(f"sampling?view=compare&{settings}")["methods"].values()
    assert all(run["estimate"] is None and run["failure"] for run in broken)
    assert chains["estimate"] and chains["r_hat"] <= 1.01 and chains["ess"] >= 400


@pytest.mark.parametrize("method", METHODS)
def test_a_view_runs_its_own_method_and_agrees_with_the_comparison(exported, method):
    together = exported("sampling?view=compare&budget=4000")["methods"]
    assert exported(f"sampling?view={method}&budget=4000")["methods"] == {method: together[method]}


@pytest.mark.parametrize("method", METHODS)
def test_a_failed_run_says_why_in_place_of_an_answer(shown, exported, method):
    link = f"sampling?view={method}&dimensions=20&budget=200"
    text = shown(link)
    assert "Mean found no answer" in text and "Off by" not in text
    assert exported(link)["methods"][method]["failure"] in text


def test_metropolis_shows_its_diagnostics_and_follows_the_seed(shown, exported):
    link = "sampling?view=metropolis&budget=4000"
    run = exported(link)["methods"]["metropolis"]
    r_hat, ess = re.search(r"R-hat (\d\S+) ESS (\d+)", shown(link)).groups()
    assert 0 <= float(r_hat) - run["r_hat"] < 0.001
    assert int(ess) == int(run["ess"])
    assert exported(f"{link}&seed=2")["methods"]["metropolis"] != run


def test_the_coins_exact_mean_has_every_digit(exported):
    report = exported("sampling?target=coin&alpha=1.1&beta=63&heads=0&flips=2")
    assert report["exact"]["mean"] == pytest.approx([1.1 / 66.1], rel=1e-14)


def test_importance_sampling_at_scale_2_answers(exported):
    run = exported("sampling?view=importance&sigma=2")["methods"]["importance"]
    assert int(run["ess"]) == 9508
    assert run["failure"] is None and run["missed"] is False


@pytest.mark.parametrize(
    "settings",
    [
        "view=grid",
        "view=accept-reject&data=104,118,97,221",
        "view=importance",
        "view=metropolis&target=bioassay",
    ],
)
def test_the_lectures_runs_answer(shown, settings):
    text = shown(f"sampling?{settings}")
    assert "Off by" in text and "failed" not in text


def test_a_run_that_misses_a_hump_is_marked_wherever_it_appears(shown, exported):
    link = "sampling?data=100,111&sigma=0.1&view="
    runs = exported(f"{link}compare")["methods"]
    assert [method for method, run in runs.items() if run["missed"]] == ["grid", "metropolis"]
    assert re.findall(r"(\S+) failed:", shown(f"{link}compare")) == ["Grid", "Metropolis"]
    for method, run in runs.items():
        text = shown(link + method)
        assert ("passed its own checks" in text) == (": failed" in text) == run["missed"]


def test_the_moral_allows_for_a_posterior_that_is_its_prior(shown):
    text = shown("sampling?view=compare&target=coin&flips=0&dimensions=20")
    assert "serve in all these dimensions" in text
    assert "Importance no answer" not in text


def test_chains_between_two_humps_never_pass_unremarked(shown):
    humps = ",".join(["50"] * 8 + ["150"] * 8)
    for seed in range(4):
        text = shown(f"sampling?view=metropolis&data={humps}&sigma=1&prior_sd=50&seed={seed}")
        assert "not converged" in text or "blind to a hump" in text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("dimensions=21", "dimensions = “21” must be from 1 to 20"),
        ("budget=1e6", "budget = “1e6” must be from 200 to 80,000"),
        ("data=", "must list 1 to 20 values"),
        ("sigma=0.001", "prior_sd must be at most 100 times sigma"),
        ("target=coin&alpha=0.5", "alpha = “0.5” must be from 1"),
        ("target=bioassay&deaths=0,1,3,6", "holds “6”"),
    ],
)
def test_bad_values_are_named(shown, settings, message):
    assert message in shown(f"sampling?{settings}")


@pytest.mark.parametrize("view", [*METHODS, "compare"])
@pytest.mark.parametrize(
    "settings",
    [
        "target=coin&heads=1e9&flips=1e9",
        "target=coin&flips=0&alpha=1&beta=1",
        "data=1e6,-1e6&sigma=0.001&prior_sd=0.1&points=2",
        "target=bioassay&deaths=0,0,5,5&intercept_sd=30&slope_sd=30&points=200",
    ],
)
def test_extremes(shown, view, settings):
    assert "nan" not in shown(f"sampling?view={view}&budget=1000&{settings}").lower()
