"""An A/B test: two rates with the same Beta prior."""

import numpy as np

from core.scenarios.fields import Number
from core.scenarios.form import Rule
from core.scenarios.values import Values
from core.screens.page import Changes, Page, View, data_panel
from core.views.ab import views as arms
from core.views.ab.code import arms_code
from core.views.common import intakes
from core.views.common.captions import captioned
from core.views.common.guess import PRIVATE, Exercise, guess_view, guessed_chance
from core.views.common.proportion import (
    BETA_PARAMETERISATION,
    BETA_RULE,
    beta_panel,
    presets,
    trial_fields,
)
from core.views.common.settings import (
    INTERVAL,
    LEVEL,
    PRIOR_SLIDERS,
    SEED,
    run_again,
    threshold_field,
)
from core.views.conjugate.tipping import tipping_view

PRESETS = {"Flat": ("0.5", "2"), "Usually 10%": ("0.1", "20"), "Sceptic": ("0.1", "200")}
PRIOR = beta_panel("0.5", "2", "visitors", presets(PRESETS))
CONTROL, CONTROL_RULE = trial_fields(("control", "Control", 10), ("control_n", "of", 100))
TREATMENT, TREATMENT_RULE = trial_fields(("treatment", "Treatment", 15), ("treatment_n", "of", 100))
DATA = data_panel(CONTROL, TREATMENT, reads=intakes.ARMS)
HELP = "How many pairs of rates to draw."
DRAWS = Number("draws", "Draws", "100000", HELP, low=100, high=500_000, whole=True)


def improper(values: Values) -> str | None:
    if np.isnan(arms.difference(values).mean):
        return "With prior_strength, alpha or beta 0, each arm needs a success and a failure."
    return None


def another(rng: np.random.Generator) -> Changes:
    size, rate = rng.choice([50, 100, 200, 500]), rng.uniform(0.05, 0.4)
    control, treatment = rng.binomial(size, [rate, rate + 0.5 / np.sqrt(size)])
    counts = {"control": control, "control_n": size, "treatment": treatment, "treatment_n": size}
    return {name: str(count) for name, count in counts.items()}


EXERCISE = Exercise(
    question=arms.question,
    guess=guessed_chance("How likely you think it is that the treatment is better."),
    picture=arms.draw_arms,
    worked=arms.worked,
    another=another,
)

PAGE = Page(
    "ab",
    "A/B test",
    "Two versions of a web page. Is the new one really better?",
    panels=[PRIOR, DATA],
    views=[
        *captioned(
            arms.setting,
            View("update", "Update", arms.draw_arms, live=PRIOR_SLIDERS),
            View(
                "draws",
                "By drawing",
                arms.draw_draws,
                rows=[DRAWS, LEVEL, INTERVAL],
                actions=run_again,
            ),
            tipping_view(arms.conclusion, "80%"),
        ),
        guess_view(EXERCISE),
    ],
    report=arms.report,
    parameterisations=(BETA_PARAMETERISATION,),
    rules=(
        BETA_RULE,
        CONTROL_RULE,
        TREATMENT_RULE,
        Rule(("prior_strength", "alpha", "beta"), improper),
    ),
    unseen=[SEED, threshold_field("0", low=-1, high=1)],
    code=arms_code,
    private=PRIVATE,
    no_data=lambda _: {box.name: 0.0 for box in (*CONTROL, *TREATMENT)},
)
