"""The medical test's views."""

from typing import Any

import numpy as np

from ..bayes.distribution import Array, Real
from ..bayes.screening import Screening
from ..charts.inks import Stage
from ..charts.marks import Axis, Figure, dots, items, label, line, log_axis, rects
from ..scenarios.fields import Values
from ..scenarios.form import Scenario
from ..screens.page import Code
from ..screens.screen import Screen, Stat, fraction, inked, note, table, working
from ..text import chance, choose, each_frame, percent, rounded
from .crowd import crowd, people, picture, tree
from .reproduce import code, number

_SIGNS = {"pos": "+", "neg": "−"}
_CERTAINTY = Axis(0.0, 1.0, "P(disease)")


def screening(values: Values) -> Screening:
    return Screening(values["prevalence"], values["sensitivity"], values["specificity"])


def tally(values: Values) -> tuple[int, int]:
    return values["results"].count("pos"), values["results"].count("neg")


def _chance(p: Real, test: Screening) -> str:
    """With the places that a small probability, or a small doubt, needs."""
    edges = (np.isin(value, (0, 1)) for value in vars(test).values())
    certain = np.logical_or.reduce(np.broadcast_arrays(*edges))
    return choose(np.abs(p - 0.5) > 0.49, chance(p, 4, certain), chance(p, 3, certain))


def _given(scenario: Scenario) -> str:
    positives, negatives = tally(scenario.values)
    if positives + negatives > 5:
        return f"{positives} +, {negatives} −"
    return " ".join(_SIGNS[result] for result in scenario["results"]) or "no test"


def _answer(scenario: Scenario) -> Stat:
    test = screening(scenario.values)
    p = test.p_disease(*tally(scenario.values))
    with np.errstate(invalid="ignore"):
        ratio = p / test.prevalence
    aside = choose(
        test.prevalence, f"{rounded(np.where(ratio > 10, ratio.round(), ratio), 2)} × the prior"
    )
    help = "The probability of being ill, given the results."
    return Stat(f"P(disease | {_given(scenario)})", _chance(p, test), help, aside=aside)


def _stats(scenario: Scenario) -> list[Stat]:
    test = screening(scenario.values)
    help = "The sensitivity: the usual wrong answer, which asks the question the other way round."
    return [
        _answer(scenario),
        Stat("P(+ | disease)", _chance(test.sensitivity, test), help, "likelihood"),
        Stat("P(+)", _chance(test.p_positive, test), "Of anyone, ill or not.", "estimate"),
        Stat("P(healthy | −)", _chance(test.npv, test), "The negative predictive value.", "rival"),
    ]


def draw_people(scenario: Scenario) -> Screen:
    test = screening(scenario.values)
    everyone = crowd(test)
    positive = everyone.found + everyone.alarmed
    story = (
        f"With a prevalence of {inked('prior', rounded(100 * test.prevalence) + '%')}, "
        f"{inked('posterior', people(everyone.found))} of the <b>{people(positive)}</b> who test "
        f"positive are ill: {percent(test.ppv)}."
    )
    story += choose(test.ppv < 0.5, " The rest are false alarms among the many who are healthy.")
    return Screen(_stats(scenario), [picture(everyone), tree(everyone)], [note(story)])


def draw_table(scenario: Scenario) -> Screen:
    test, results = screening(scenario.values), tally(scenario.values)
    priors, likelihoods = (test.prevalence, 1 - test.prevalence), test.likelihoods(*results)
    products = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    p = test.p_disease(*results)
    rows = [
        [
            name,
            inked("prior", rounded(prior, 6)),
            inked("likelihood", rounded(likelihood)),
            rounded(product),
            inked("posterior", _chance(posterior, test)),
        ]
        for name, prior, likelihood, product, posterior in zip(
            ("Ill", "Healthy"), priors, likelihoods, products, (p, 1 - p), strict=True
        )
    ]
    rows.append(["Sum", "1", "", rounded(products[0] + products[1]), "1"])
    head = ["Hypothesis", "Prior", f"Likelihood of {_given(scenario)}", "Product", "Posterior"]
    marks = []
    for ink, height, share, stage in (
        ("prior", 1, test.prevalence, Stage.PRIOR),
        ("posterior", 0, p, Stage.POSTERIOR),
    ):
        marks.append(rects("crowd", 0.0, 1.0, height + 0.62, height + 0.15))
        marks.append(rects(ink, 0.0, share, height + 0.62, height + 0.15, name=ink))
        marks.append(
            label(ink, 0.0, height + 0.62, f"{ink}: {percent(share)} ill", side=1, stage=stage)
        )
    figure = Figure(
        "The probability of disease, before and after.", _CERTAINTY, Axis(0.0, 2.0, ticks={}), marks
    )
    story = "Multiply along each row, then divide each product by their sum."
    return Screen(_stats(scenario)[:2], [figure], [table(head, rows), note(story)])


def draw_repeated(scenario: Scenario) -> Screen:
    test, results = screening(scenario.values), scenario["results"]
    steps = items(range(len(results) + 1))
    positives = items(np.cumsum([0, *(result == "pos" for result in results)]))
    p = test.p_disease(positives, steps - positives)
    marks = [
        line("posterior", steps, p, name="P(disease)"),
        dots("posterior", steps[1:], p[1:], 130),
        dots("prior", 0.0, p[0], 130),
    ]
    for step in range(len(steps)) if len(results) <= 8 else (0, len(results)):
        ink, lift = "posterior" if step else "prior", np.where(p[step] > 0.9, -2.0, 2.0)
        marks.append(label(ink, float(step), p[step], _chance(p[step], test), lift=lift))
    names = {"pos": "positive", "neg": "negative"} if len(results) <= 4 else _SIGNS
    ticks = {0.0: "no test", **{i + 1.0: names[result] for i, result in enumerate(results)}}
    x = Axis(-0.3, max(len(results), 2) + 0.3, "results, in order", ticks)
    figure = Figure("The probability of disease after each result.", x, _CERTAINTY, marks)
    story = "Each posterior is the next test's prior. The tests are taken to err independently."
    return Screen([_answer(scenario)], [figure], [note(story)])


def draw_prevalence(scenario: Scenario) -> Screen:
    test = screening(scenario.values)
    rarest = min(0.001, 100 * scenario.at_rest["prevalence"] or 1)
    x = log_axis(rarest, 100, "prevalence", "%")
    logs = items(np.linspace(x.low, x.high, 50))
    along = Screening(np.minimum(10**logs / 100, 1), test.sensitivity, test.specificity)
    here: Array = np.log10(np.maximum(100 * test.prevalence, rarest))
    ppv = _chance(test.ppv, test)
    marks = [
        line("estimate", logs[[0, -1]], items([1, 1]) * test.sensitivity),
        label("estimate", x.low, test.sensitivity, "P(+ | disease)", side=1, lift=-1.2),
        line("posterior", logs, along.ppv, name="P(disease | +) by log10 of prevalence in %"),
        dots("posterior", here, test.ppv, 170),
        label("posterior", here, test.ppv, f"P(disease | +) = {ppv}", side=-1.05, lift=1),
    ]
    about = "What a positive result means, from a rare disease to a common one."
    answer = Stat("P(disease | +)", ppv, "The positive predictive value.")
    story = "The test stays the same. What a positive result means depends on who is tested."
    figure = Figure(about, x, Axis(0.0, 1.0, "probability"), marks)
    return Screen([answer, _stats(scenario)[1]], [figure], [note(story)])


def _percentage(value: Real) -> str:
    return each_frame(lambda share: f"{100 * share:.6g}%", value)


def question(scenario: Scenario) -> str:
    prevalence, sensitivity, specificity = map(
        _percentage, vars(screening(scenario.values)).values()
    )
    once = scenario["results"] == ("pos",)
    outcome = "You test positive." if once else f"Your results: {_given(scenario)}."
    return (
        f"{prevalence} of people have a disease. A test is right for {sensitivity} of the ill and "
        f"{specificity} of the healthy. {outcome} "
        "How likely are you to be ill?"
    )


def worked(scenario: Scenario) -> str:
    test = screening(scenario.values)
    if_ill, if_healthy = test.likelihoods(*tally(scenario.values))
    ill = f"{rounded(test.prevalence)} × {rounded(if_ill)}"
    healthy = f"{rounded(1 - test.prevalence, 6)} × {rounded(if_healthy)}"
    answer = inked("posterior", _answer(scenario).value)
    return working([("The answer", f"{fraction(ill, f'{ill} + {healthy}')} = {answer}")])


def report(scenario: Scenario) -> dict[str, Any]:
    test = screening(scenario.values)
    p_disease = test.p_disease(*tally(scenario.values))
    return {"p_positive": test.p_positive, "ppv": test.ppv, "npv": test.npv, "p_disease": p_disease}


def screening_code(scenario: Scenario) -> Code:
    prevalence, sensitivity, specificity = map(number, vars(screening(scenario.values)).values())
    positives, negatives = tally(scenario.values)
    return code(
        f"""
        from scipy import stats

        prevalence, sensitivity, specificity = {prevalence}, {sensitivity}, {specificity}
        positives, tests = {positives}, {positives + negatives}
        ill = prevalence * stats.binom.pmf(positives, tests, sensitivity)
        healthy = (1 - prevalence) * stats.binom.pmf(positives, tests, 1 - specificity)
        p_positive = prevalence * sensitivity + (1 - prevalence) * (1 - specificity)
        print("P(disease | results)", ill / (ill + healthy))
        print("P(+)", p_positive)
        print("P(healthy | -)", (1 - prevalence) * specificity / (1 - p_positive))
        """,
        f"""
        prevalence <- {prevalence}; sensitivity <- {sensitivity}; specificity <- {specificity}
        positives <- {positives}; tests <- {positives + negatives}
        ill <- prevalence * dbinom(positives, tests, sensitivity)
        healthy <- (1 - prevalence) * dbinom(positives, tests, 1 - specificity)
        p_positive <- prevalence * sensitivity + (1 - prevalence) * (1 - specificity)
        options(digits = 12)
        cat("P(disease | results)", ill / (ill + healthy), "\\n")
        cat("P(+)", p_positive, "\\n")
        cat("P(healthy | -)", (1 - prevalence) * specificity / (1 - p_positive), "\\n")
        """,
    )
