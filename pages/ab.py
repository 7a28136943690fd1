"""An A/B test: two rates with the same Beta prior."""

import numpy as np

from core.scenarios.form import Rule
from core.scenarios.values import Values
from core.screens.page import Changes, Page, View, data_panel
from core.views.ab import views
from core.views.ab.code import arms_code
from core.views.ab.fields import CONTROL, CONTROL_RULE, DRAWS, TREATMENT, TREATMENT_RULE
from core.views.common import intakes
from core.views.common.captions import captioned
from core.views.common.guess import PRIVATE, Exercise, guess_view, guessed_chance
from core.views.common.proportion import BETA_PARAMETERISATION, BETA_RULE, beta_panel, presets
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
DATA = data_panel(CONTROL, TREATMENT, reads=intakes.ARMS)


def improper(values: Values) -> str | None:
    if np.isnan(views.posteriors(values).difference.mean):
        return "With prior_strength, alpha or beta 0, each arm needs a success and a failure."
    return None


def another(_: Values, rng: np.random.Generator) -> Changes:
    size, rate = rng.choice([50, 100, 200, 500]), rng.uniform(0.05, 0.4)
    control, treatment = rng.binomial(size, [rate, rate + 0.5 / np.sqrt(size)])
    counts = {"control": control, "control_n": size, "treatment": treatment, "treatment_n": size}
    return {name: str(count) for name, count in counts.items()}


EXERCISE = Exercise(
    question=views.question,
    guess=guessed_chance("How likely you think it is that the treatment is better."),
    picture=views.draw_arms,
    worked=views.worked,
    another=another,
)

PAGE = Page(
    "ab",
    "A/B test",
    "Two versions of a web page. Is the new one really better?",
    panels=[PRIOR, DATA],
    views=[
        *captioned(
            views.setting,
            View("update", "Update", views.draw_arms, live=PRIOR_SLIDERS),
            View(
                "draws",
                "By drawing",
                views.draw_draws,
                rows=[DRAWS, LEVEL, INTERVAL],
                actions=run_again,
            ),
            tipping_view(views.conclusion, "80%"),
        ),
        guess_view(EXERCISE),
    ],
    report=views.report,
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
    no_data=lambda _: dict.fromkeys((*CONTROL, *TREATMENT), 0.0),
)
