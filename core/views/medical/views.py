"""The medical test's views."""

from typing import Any

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Array, Real
from core.bayes.models.screening import Screening
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, dots, items, label, line, log_axis, rects
from core.scenarios.form import Scenario
from core.scenarios.values import Values
from core.screens.blocks import inked, note, table, working
from core.screens.screen import Layout, Screen, Stat
from core.text import bold, chance, choose, fraction, percent, rounded
from core.views.common.stated import stated_percent
from core.views.medical.fields import PREVALENCE, RESULTS, SENSITIVITY, SPECIFICITY
from core.views.medical.icon_array import Outcomes, frequency_tree, icon_array, people

_SIGNS = {"pos": "+", "neg": "−"}
_CERTAINTY = Axis(0.0, 1.0, "P(disease)")
_MAX_SPELT_OUT = 5
_OUTCOMES: dict[tuple[str, ...], Outcomes] = {
    ("pos",): Outcomes("positive", "negative"),
    ("neg",): Outcomes("negative", "positive"),
    ("pos", "pos"): Outcomes("positive twice", "other results"),
    ("neg", "neg"): Outcomes("negative twice", "other results"),
}


def screening(values: Values) -> Screening:
    return Screening(values[PREVALENCE], values[SENSITIVITY], values[SPECIFICITY])


def tally(values: Values) -> tuple[int, int]:
    return values[RESULTS].count("pos"), values[RESULTS].count("neg")


def _chance(p: Real, certain: Any = True) -> str:
    """With the places that a small probability, or a small doubt, needs."""
    return choose(np.abs(p - 0.5) > 0.49, chance(p, 4, certain), chance(p, 3, certain))


def _percent(p: Real, certain: Array) -> str:
    """0% or 100% only where that is certain."""
    return percent(np.where(certain, p, np.clip(p, 1e-9, 1 - 1e-9)))


def _given(scenario: Scenario) -> str:
    positives, negatives = tally(scenario.values)
    if positives + negatives > _MAX_SPELT_OUT:
        return f"{positives} +, {negatives} −"
    return " ".join(_SIGNS[result] for result in scenario[RESULTS]) or "no test"


def _answer(scenario: Scenario) -> Stat:
    test, results = screening(scenario.values), tally(scenario.values)
    p = test.p_disease(*results)
    with np.errstate(invalid="ignore"):
        ratio = p / test.prevalence
    aside = choose(
        test.prevalence, f"{rounded(np.where(ratio > 10, ratio.round(), ratio), 2)} × the prior"
    )
    help = "The probability of being ill, given the results."
    name, value = f"P(disease | {_given(scenario)})", _chance(p, test.rules_out(*results))
    return Stat(name, value, help, aside=aside, label_stage=Stage.DATA)


def _stats(scenario: Scenario) -> list[Stat]:
    test = screening(scenario.values)
    help = "The sensitivity: the usual wrong answer, which asks the question the other way round."
    npv = _chance(test.npv, test.rules_out(0, 1))
    return [
        _answer(scenario),
        Stat("P(+ | disease)", _chance(test.sensitivity), help, Ink.LIKELIHOOD, stage=Stage.DATA),
        Stat(
            "P(+)",
            _chance(test.p_positive),
            "In one test of anyone, ill or not.",
            Ink.ESTIMATE,
            stage=Stage.DATA,
        ),
        Stat("P(healthy | −)", npv, "The negative predictive value of one test.", Ink.RIVAL),
    ]


def draw_people(scenario: Scenario) -> Screen:
    test, results = screening(scenario.values), scenario[RESULTS]
    positives, negatives = tally(scenario.values)
    crowd = test.natural_frequencies(positives, negatives)
    p = test.p_disease(positives, negatives)
    if not results:
        outcomes, who = None, "untested people"
    elif outcomes := _OUTCOMES.get(results):
        who = f"who test {outcomes.same}"
    else:
        outcomes, who = Outcomes("your results", "other results"), "who get your results"
    story = (
        f"With a prevalence of {inked(Ink.PRIOR, stated_percent(test.prevalence))}, "
        f"{inked(Ink.POSTERIOR, people(crowd.ill_alike))} of the {bold(people(crowd.alike))} {who} "
        f"{choose(crowd.ill_alike == 1, 'is', 'are')} ill"
    )
    share = _percent(p, test.rules_out(positives, negatives))
    too_rare = (
        f". Some groups are too rare to count even in this crowd: the exact share is {share}."
    )
    story += choose(crowd.faithful, f": {share}.", too_rare)
    if positives and not negatives:
        outnumbered = (p < 0.5) & (crowd.ill < crowd.healthy) & crowd.faithful
        story += choose(outnumbered, " The rest are false alarms among the many who are healthy.")
    figures = [icon_array(crowd, outcomes), frequency_tree(crowd, outcomes)]
    return Screen(_stats(scenario), figures, [note(story)])


def draw_table(scenario: Scenario) -> Screen:
    test, results = screening(scenario.values), tally(scenario.values)
    priors, likelihoods = (test.prevalence, 1 - test.prevalence), test.likelihoods(*results)
    products = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    p, certain = test.p_disease(*results), test.rules_out(*results)
    rows = [
        [
            name,
            inked(Ink.PRIOR, rounded(prior, 6)),
            inked(Ink.LIKELIHOOD, rounded(likelihood)),
            rounded(product),
            inked(Ink.POSTERIOR, _chance(posterior, certain)),
        ]
        for name, prior, likelihood, product, posterior in zip(
            ("Ill", "Healthy"), priors, likelihoods, products, (p, 1 - p), strict=True
        )
    ]
    rows.append(["Sum", "1", "", rounded(products[0] + products[1]), "1"])
    # A long run is named by its tally, but its likelihood is that of the one order.
    given = _given(scenario) + " in this order" * (sum(results) > _MAX_SPELT_OUT and all(results))
    head = ["Hypothesis", "Prior", f"Likelihood of {given}", "Product", "Posterior"]
    marks = []
    for ink, name, height, share, said, stage in (
        (Ink.PRIOR, "prior", 1, test.prevalence, stated_percent(test.prevalence), Stage.PRIOR),
        (Ink.POSTERIOR, "posterior", 0, p, _percent(p, certain), Stage.POSTERIOR),
    ):
        marks.append(rects(Ink.CROWD, 0.0, 1.0, height + 0.62, height + 0.15))
        marks.append(rects(ink, 0.0, share, height + 0.62, height + 0.15, name=name))
        marks.append(label(ink, 0.0, height + 0.62, f"{name}: {said} ill", side=1, stage=stage))
    figure = Figure(
        "The probability of disease, before and after.", _CERTAINTY, Axis(0.0, 2.0, ticks={}), marks
    )
    story = "Multiply along each row, then divide each product by their sum."
    return Screen(_stats(scenario)[:2], [figure], [table(head, rows), note(story)], Layout.TABLE)


def draw_repeated(scenario: Scenario) -> Screen:
    test, results = screening(scenario.values), scenario[RESULTS]
    steps = items(range(len(results) + 1))
    positives = items(np.cumsum([0, *(result == "pos" for result in results)]))
    so_far = positives, steps - positives
    p, certain = test.p_disease(*so_far), test.rules_out(*so_far)
    marks = [
        line(Ink.POSTERIOR, steps, p, name="P(disease)"),
        dots(Ink.POSTERIOR, steps[1:], p[1:], 130),
        dots(Ink.PRIOR, 0.0, p[0], 130),
    ]
    for step in range(len(steps)) if len(results) <= 8 else (0, len(results)):
        ink, lift = Ink.POSTERIOR if step else Ink.PRIOR, np.where(p[step] > 0.9, -2.0, 2.0)
        marks.append(label(ink, float(step), p[step], _chance(p[step], certain[step]), lift=lift))
    names = {"pos": "positive", "neg": "negative"} if len(results) <= 4 else _SIGNS
    ticks = {0.0: "no test", **{i + 1.0: names[result] for i, result in enumerate(results)}}
    x = Axis(-0.3, max(len(results), 2) + 0.3, "results, in order", ticks)
    figure = Figure("The probability of disease after each result.", x, _CERTAINTY, marks)
    story = "Each posterior is the next test's prior. The tests are taken to err independently."
    return Screen([_answer(scenario)], [figure], [note(story)])


def draw_prevalence(scenario: Scenario) -> Screen:
    test = screening(scenario.values)
    rarest = min(0.001, 100 * float(scenario.at_rest[PREVALENCE]) or 1)
    x = log_axis(rarest, 100, "prevalence", "%")
    logs = items(np.linspace(x.low, x.high, 50))
    along = Screening(np.minimum(10**logs / 100, 1), test.sensitivity, test.specificity)
    here: Array = np.log10(np.maximum(100 * test.prevalence, rarest))
    ppv = _chance(test.ppv, test.rules_out(1, 0))
    marks = [
        line(Ink.ESTIMATE, logs[[0, -1]], items([1, 1]) * test.sensitivity),
        label(Ink.ESTIMATE, x.low, test.sensitivity, "P(+ | disease)", side=1, lift=-1.2),
        line(Ink.POSTERIOR, logs, along.ppv, name="P(disease | +) by log10 of prevalence in %"),
        dots(Ink.POSTERIOR, here, test.ppv, 170),
        label(Ink.POSTERIOR, here, test.ppv, f"P(disease | +) = {ppv}", side=-1.05, lift=1),
    ]
    about = "What a positive result means, from a rare disease to a common one."
    answer = Stat("P(disease | +)", ppv, "The positive predictive value.")
    story = choose(
        np.equal(test.specificity, 1) | np.equal(test.sensitivity, 0),
        "One of the two groups never tests positive, so the prevalence makes no difference.",
        "The test stays the same. What a positive result means depends on who is tested.",
    )
    figure = Figure(about, x, Axis(0.0, 1.0, "probability"), marks)
    return Screen([answer, _stats(scenario)[1]], [figure], [note(story)])


def setting(scenario: Scenario) -> str:
    rates = vars(screening(scenario.values)).values()
    prevalence, sensitivity, specificity = map(stated_percent, rates)
    return (
        f"{prevalence} of people have a disease. A test is right for {sensitivity} of the ill and "
        f"{specificity} of the healthy."
    )


def question(scenario: Scenario) -> str:
    plain = {(): "You have not been tested.", ("pos",): "You test positive."}
    outcome = plain.get(scenario[RESULTS], f"Your results: {_given(scenario)}.")
    return f"{setting(scenario)} {outcome} How likely are you to be ill?"


def worked(scenario: Scenario) -> Markup:
    test = screening(scenario.values)
    if_ill, if_healthy = test.likelihoods(*tally(scenario.values))
    ill = f"{rounded(test.prevalence, 6)} × {rounded(if_ill)}"
    healthy = f"{rounded(1 - test.prevalence, 6)} × {rounded(if_healthy)}"
    answer = inked(Ink.POSTERIOR, _answer(scenario).value)
    return working([("The answer", f"{fraction(ill, f'{ill} + {healthy}')} = {answer}")])


def report(scenario: Scenario) -> dict[str, Any]:
    test = screening(scenario.values)
    p_disease = test.p_disease(*tally(scenario.values))
    return {"p_positive": test.p_positive, "ppv": test.ppv, "npv": test.npv, "p_disease": p_disease}
