"""The figures of the two lectures, as the six examples show them."""

import pytest

FLAT = "alpha=1&beta=1"
MORE = "coin?view=more&rival_mean=0.5&rival_strength=2"
LESSONS = {
    "coin": ["Beta(5, 5)", "Beta(12, 8)", "mean 0.600", "0.384 to 0.797", "P(θ > 0.5) 0.820"],
    f"coin?{FLAT}": ["Beta(8, 4)", "mean 0.667", "0.390 to 0.891", "0.887"],
    "coin?view=priors": ["Beta(5, 5) 0.151", "Beta(20, 20) 0.078"],
    "die": ["Beta(2, 10)", "Beta(10, 22)", "0.3125", "0.167 to 0.480", "0.975 was 0.431"],
    "die?prior_mean=0.17": ["0.976"],
    "die?view=priors": ["0.996", "0.975", "0.901"],
    "medical": ["+) 0.161 16 × the prior", "P(+) 0.059", "0.9995", "95 of the 590", "495 healthy"],
    "medical?results=pos,pos": ["P(disease | + +) 0.785"],
    "medical?view=table": ["Ill 0.01 0.95 0.0095 0.161", "Healthy 0.99 0.05 0.0495 0.839"],
    "medical?prevalence=1/100000": ["10,000,000 people", "95 of the 500,090"],
    "counts": ["Gamma(46, 11)", "4.18 sd 0.62", "3.06 to 5.47", "prior 9.1%"],
    "counts?view=priors": ["(2, 1) 1.41", "(8, 4) 0.71", "(4, 1) 2.00", "(40, 10) 0.63"],
    "counts?view=hand": ["1 over 11 × 2 + 10 over 11 × 4.4 = 4.18"],
    "measurement": ["N(100, 5²)", "worth 4 readings", "105.0 sd 3.54", "98.1 to 111.9"],
    "measurement?view=hand": ["0.04 + 0.04 = 0.08", "(μ − 105.0)² over 2 × 12.5"],
    "measurement?view=classical&prior_strength=0": ["100.2 to 119.8 Wald", "100.2 to 119.8 μ"],
    "ab": ["Beta(11, 91), mean 0.108", "Beta(16, 86), mean 0.157", "better) 0.853", "+45%"],
    "ab?view=draws": ["0.049", "−0.043 to 0.142", "By 100,000 draws", "± 0.001"],
    "coin?view=hand": ["L(0.7) 0.267", "L(0.5) 0.117", "Ratio 2.3", "Area 1/11"],
    "die?view=hand": ["θ^8 (1−θ)^12", "θ^1 (1−θ)^9", "θ^9 (1−θ)^21"],
    f"coin?view=steps&{FLAT}&added=21:30": ["Beta(8, 4) → Beta(29, 13)", "28 heads in 40 flips"],
    f"coin?view=steps&{FLAT}&added=21:30&order=3": ["Beta(29, 13). Another order"],
    MORE: ["Your mean 0.600", "Rival's mean 0.667", "prior 50%"],
    f"{MORE}&more=640": ["Your mean 0.697", "Rival's mean 0.699", "prior 1.5%"],
    "coin?view=classical": ["MLE 0.700", "0.416 to 0.984"],
    "die?view=classical": ["p-value 0.011"],
    f"coin?view=classical&{FLAT}": ["MLE 0.700", "mode 0.700"],
    f"coin?view=classical&{FLAT}&heads=0": ["MLE 0.000", "mean 0.083", "degenerates"],
    "die?view=faces&others=2,3,2,3,2": ["0.125 0.156 0.125 0.156 0.125 0.3125", "0.167 to 0.480"],
    "coin?view=predict": ["before 5.00", "after 6.00"],
    f"coin?{FLAT}&heads=10&flips=100": ["P(θ > 0.5) < 0.001"],
    f"coin?{FLAT}&heads=90&flips=100": ["P(θ > 0.5) > 0.999"],
    "coin?flips=0": ["no data yet", "mean 0.500"],
}


@pytest.mark.parametrize("link", LESSONS)
def test_figures(shown, link):
    page = shown(link)
    assert [figure for figure in LESSONS[link] if figure not in page] == [], page


def test_a_conflict_is_said_only_when_there_is_one(shown):
    assert "conflict" in shown("coin?prior_mean=0.1&prior_strength=100")
    assert "conflict" in shown("measurement?data=160,170")
    for name in ("coin", "die", "counts", "measurement"):
        assert "conflict" not in shown(name)


def test_a_tipping_point_off_the_map_is_found(shown):
    # By hand: the posterior is N((m − 8.3) / 4, 1/2²), and 95% below 0 up to m = 8.3 − 2 × 1.645.
    page = shown(
        "measurement?view=tipping&data=-2.1,-3.4,-2.8&sigma=1&prior_mean=-3&prior_sd=1&threshold=0"
    )
    assert float(page.split("Tips at prior mean ")[1].split()[0]) == pytest.approx(5.0103, abs=0.02)
