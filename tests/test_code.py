"""The Python and R that Share offers print the numbers that the page computes."""

import re
import subprocess

import numpy as np
import pytest

LINKS = [
    "coin",
    "coin?alpha=1&beta=1&heads=300000&flips=10000000&threshold=0.03",
    "coin?alpha=1&beta=1&heads=0&interval=hdi",
    "coin?alpha=0.5&beta=0.5&flips=0&interval=hdi",
    "die?interval=hdi&level=0.8",
    "counts",
    "counts?prior_strength=0&total=3&n=0.25&interval=hdi",
    "measurement",
    "measurement?prior_strength=0&data=-3,4.5&sigma=2&threshold=1",
    "measurement?data=",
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


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("link", LINKS)
def test_code_reproduces_the_headline_numbers(opened, exported, capsys, link, language):
    page, scenario = opened(link)
    code, numbers = getattr(page.code(scenario), language), expected(exported(link))
    if language == "python":
        exec(code, {})
        output = capsys.readouterr().out
    else:
        run = subprocess.run(["Rscript", "-"], input=code, capture_output=True, text=True)
        output = run.stdout + run.stderr
    printed = [float(n) for n in re.findall(r"(?<= )-?\d[\d.e+-]*", output)]
    assert printed == pytest.approx(numbers, rel=1e-6, abs=2e-3 if "draws" in code else 1e-8)
