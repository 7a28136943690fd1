"""A medical test: Bayes' rule with two hypotheses."""

from functools import partial

import numpy as np

from core.bayes.distributions.base import Real
from core.charts.inks import Stage
from core.scenarios.fields import ListOf, Number
from core.scenarios.form import Rule, Scenario
from core.scenarios.stops import by_ratio, evenly
from core.scenarios.values import Values
from core.screens.page import Action, Changes, Page, Panel, View, data_panel
from core.views.common.captions import captioned
from core.views.common.guess import PRIVATE, Exercise, guess_view, guessed_chance
from core.views.common.settings import SEED
from core.views.medical import views as screening
from core.views.medical.code import screening_code

MOST_TESTS = 50
SPELLINGS = {
    "pos": "pos",
    "positive": "pos",
    "+": "pos",
    "neg": "neg",
    "negative": "neg",
    "-": "neg",
}


def result(text: str) -> str:
    if (word := text.strip().lower().replace("−", "-")) not in SPELLINGS:
        raise ValueError("is neither pos nor neg")
    return SPELLINGS[word]


share = partial(Number[Real], high=1, percent=True)
ACCURACIES = (*evenly(50, 99, 1, "%"), "99.5%", "99.8%", "99.9%")
HELP = "The share of people like you who have the disease: the prior."
RARITIES = by_ratio(0.001, 50, "%")
PREVALENCE = share("prevalence", "Prevalence", "1%", HELP, low=1e-9, or_zero=True, stops=RARITIES)
HELP = "The share of the ill who test positive."
SENSITIVITY = share("sensitivity", "Sensitivity", "95%", HELP, stops=ACCURACIES)
HELP = "The share of the healthy who test negative."
SPECIFICITY = share("specificity", "Specificity", "95%", HELP, stops=ACCURACIES)
HELP = "One person's results in order, each pos or neg."
RESULTS = ListOf("results", "Results", "pos", HELP, result, least=0, most=MOST_TESTS)
OUTCOMES = {"Positive": "pos", "Negative": "neg", "Positive twice": "pos,pos"}


def impossible(values: Values) -> str | None:
    if np.isnan(screening.screening(values).p_disease(*screening.tally(values))):
        return "Nobody could get these results with this prevalence, sensitivity and specificity."
    return None


def retest(scenario: Scenario) -> list[Action]:
    so_far = list(scenario["results"])
    after = {
        "Test positive": [*so_far, "pos"],
        "Test negative": [*so_far, "neg"],
        "Undo": so_far[:-1],
    }
    return [Action(label, {"results": ",".join(results)}) for label, results in after.items()]


def another(rng: np.random.Generator) -> Changes:
    return {
        "prevalence": f"{rng.choice([0.1, 0.5, 1, 2, 5, 10]):g}%",
        "sensitivity": f"{rng.choice([80, 90, 95, 99])}%",
        "specificity": f"{rng.choice([80, 90, 95, 99])}%",
        "results": "pos",
    }


EXERCISE = Exercise(
    question=screening.question,
    guess=guessed_chance("How likely you think it is that you are ill."),
    picture=screening.draw_people,
    worked=screening.worked,
    another=another,
    stage=Stage.PRIOR,
)
view = partial(View, live=("prevalence", "sensitivity", "specificity"))

PAGE = Page(
    "medical",
    "Medical test",
    "Your test result is back. How worried should you be?",
    panels=[
        Panel("Prior", [PREVALENCE]),
        Panel("The test", [SENSITIVITY, SPECIFICITY]),
        data_panel(RESULTS, presets=[Action(k, {"results": v}) for k, v in OUTCOMES.items()]),
    ],
    views=[
        *captioned(
            screening.setting,
            view("people", "People", screening.draw_people),
            view("table", "Bayes table", screening.draw_table),
            view("repeat", "Test again", screening.draw_repeated, actions=retest),
            view("prevalence", "Rare or common", screening.draw_prevalence, hides=["results"]),
        ),
        guess_view(EXERCISE),
    ],
    report=screening.report,
    rules=(Rule(("results",), impossible, last_resort=""),),
    unseen=[SEED],
    code=screening_code,
    private=PRIVATE,
    no_data=lambda _: {"results": ()},
)
