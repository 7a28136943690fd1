import pytest
from scipy import stats

VIEWS = ["coin", "scale", "rules", "normal"]


def test_three_priors_on_the_lectures_coin(shown):
    text = shown("objective")
    assert "Jeffreys Beta(7.5, 3.5) 0.682 0.394 to 0.907" in text
    assert "flat Beta(8, 4) 0.667" in text
    assert "improper Beta(7, 3) 0.700" in text
    assert "no answer" not in text


def test_without_a_head_the_improper_prior_has_no_answer(shown, exported):
    assert "no answer until it has seen a head and a tail" in shown("objective?heads=0")
    report = exported("objective?heads=0")
    assert report["haldane"]["posterior"]["mean"] is None
    assert report["flat"]["posterior"]["mean"] == pytest.approx(1 / 12)


@pytest.mark.parametrize(
    ("settings", "moral"),
    [
        ("", "is not flat in θ²"),
        ("&scale=log-odds", "is not flat in log-odds"),
        ("&scale=log-odds&prior=haldane", "is flat in the log-odds"),
        ("&prior=jeffreys", "what his rule gives for θ²"),
    ],
)
def test_a_change_of_scale(shown, settings, moral):
    assert moral in shown(f"objective?view=scale{settings}")


def test_only_jeffreys_rule_gives_one_answer_on_every_scale(shown, exported):
    assert "θ² Beta(2, 1) 0.692 Beta(0.5, 0.5) 0.682" in shown("objective?view=rules")
    scales = exported("objective")["scales"].values()
    assert [s["flat"]["posterior"]["mean"] for s in scales] == pytest.approx([8 / 12, 9 / 13, 0.7])
    assert [s["jeffreys"]["posterior"]["mean"] for s in scales] == pytest.approx([7.5 / 11] * 3)


def test_normal_mean(shown, exported):
    assert "flat N(110, 5²) 110.0 100.2 to 119.8" in shown("objective?view=normal")
    normal = exported("objective?mean=3&n=9&sigma=6&prior_mean=13&level=0.9")["normal"]
    assert normal["flat"]["posterior"]["interval"][0] == pytest.approx(
        stats.norm(3, 2).interval(0.9)
    )
    one_more = {"mean": (9 * 3 + 13) / 10, "sd": 6 / 10**0.5}
    assert normal["one_reading"]["posterior"]["parameters"] == pytest.approx(one_more)


def test_bad_values_are_named(shown):
    assert "heads = 12 is more than flips = 10" in shown("objective?heads=12")
    assert "n = “0” must be from 1" in shown("objective?view=normal&n=0")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "settings",
    [
        "flips=0&prior=haldane",
        "heads=1e9&flips=1e9&n=1e9&interval=hdi&prior=jeffreys&scale=log-odds",
        "heads=1&flips=1&sigma=1e-12&mean=1e12&prior_mean=-1e12",
    ],
)
def test_extremes(shown, exported, view, settings):
    link = f"objective?view={view}&{settings}"
    assert "nan" not in shown(link).lower()
    assert exported(link)["flat"]["posterior"]["mean"] > 0
