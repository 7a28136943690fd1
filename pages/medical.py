"""A medical test: Bayes' rule with two hypotheses."""

from functools import partial

import numpy as np

from core.charts.inks import Stage
from core.scenarios.form import Rule, Scenario
from core.scenarios.values import Values
from core.screens.page import Action, Changes, Page, Panel, View, data_panel
from core.views.common.captions import captioned
from core.views.common.guess import PRIVATE, Exercise, guess_view, guessed_chance
from core.views.common.settings import SEED
from core.views.medical import views
from core.views.medical.code import screening_code
from core.views.medical.fields import PREVALENCE, RESULTS, SENSITIVITY, SPECIFICITY

OUTCOMES = {"Positive": "pos", "Negative": "neg", "Positive twice": "pos,pos"}


def impossible(values: Values) -> str | None:
    if np.isnan(views.screening(values).p_disease(*views.tally(values))):
        return "Nobody could get these results with this prevalence, sensitivity and specificity."
    return None


def retest(scenario: Scenario) -> list[Action]:
    so_far = list(scenario[RESULTS])
    after = {
        "Test positive": [*so_far, "pos"],
        "Test negative": [*so_far, "neg"],
        "Undo": so_far[:-1],
    }
    return [Action(label, {"results": ",".join(results)}) for label, results in after.items()]


def another(_: Values, rng: np.random.Generator) -> Changes:
    return {
        "prevalence": f"{rng.choice([0.1, 0.5, 1, 2, 5, 10]):g}%",
        "sensitivity": f"{rng.choice([80, 90, 95, 99])}%",
        "specificity": f"{rng.choice([80, 90, 95, 99])}%",
        "results": "pos",
    }


EXERCISE = Exercise(
    question=views.question,
    guess=guessed_chance("How likely you think it is that you are ill."),
    picture=views.draw_people,
    worked=views.worked,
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
            views.setting,
            view("people", "People", views.draw_people),
            view("table", "Bayes table", views.draw_table),
            view("repeat", "Test again", views.draw_repeated, actions=retest),
            view("prevalence", "Rare or common", views.draw_prevalence, hides=["results"]),
        ),
        guess_view(EXERCISE),
    ],
    report=views.report,
    rules=(Rule(("results",), impossible, last_resort=""),),
    unseen=[SEED],
    code=screening_code,
    private=PRIVATE,
    no_data=lambda _: {RESULTS: ()},
)
