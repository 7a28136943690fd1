"""All six faces of the die at once: a Dirichlet prior, and one interval for each face."""

from typing import Any

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.dirichlet import Dirichlet
from core.bayes.models.binomial import BINOMIAL, Trials
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, dots, items, label, rules
from core.scenarios.fields import ListOf, each
from core.scenarios.form import Scenario
from core.screens.blocks import note, table
from core.screens.page import Code
from core.screens.screen import Layout, Screen, Unanswerable
from core.text import (
    at_rest,
    counted,
    fixed,
    places_of,
    region,
    rounded,
)
from core.views.common.reproduce import MEAN, SharedView, interval_code, script, section
from core.views.common.settings import PRIOR_SLIDERS, interval_name, interval_of
from core.views.common.summaries import summary
from core.views.models.binomial import beta_code


def _by_face(belief: Dirichlet) -> Beta:
    """The marginals, with the faces as items."""
    marginals = belief.marginals()
    return Beta(np.transpose(marginals.alpha), np.transpose(marginals.beta))


def _prior_and_counts(scenario: Scenario) -> tuple[Dirichlet, Array]:
    sixes, rolls = scenario["sixes"], scenario["rolls"]
    others = scenario["others"] or [(rolls - sixes) / 5] * 5
    if scenario["others"] and sum(others) != rolls - sixes:
        raise Unanswerable(
            f"Faces 1 to 5 (others) add up to {sum(others):,.0f}, "
            f"but {rolls - sixes:,.0f} of the rolls were no six."
        )
    # Sharing β among five faces leaves the six's own prior, and so its posterior, as they are.
    alpha, beta = np.broadcast_arrays(np.atleast_1d(scenario["alpha"]), scenario["beta"])
    return Dirichlet(np.column_stack([*[beta / 5] * 5, alpha])), np.array([*others, sixes])


def draw_faces(scenario: Scenario) -> Screen:
    (prior, counts), rolls = _prior_and_counts(scenario), scenario["rolls"]
    before, after = _by_face(prior), _by_face(prior.update(counts))
    pieces, faces = interval_of(after, scenario), items(range(1, 7))

    top = np.fmax(0.6, 1.1 * np.fmax.reduce([np.fmax.reduce(high) for _, high in pieces]))
    observed = items(counts / rolls if rolls else counts * np.nan)
    top = np.fmax(top, np.fmax.reduce([*before.mean, np.fmax.reduce(observed) + 0 * top]))
    marks = [
        rules(Ink.GREY, 0.5, 1 / 6, 6.9, 1 / 6),
        label(Ink.GREY, 6.9, 1 / 6, "fair", side=-1, lift=-1, bold=False),
        *(rules(Ink.POSTERIOR, faces, a, faces, b, width=6, name="interval") for a, b in pieces),
        dots(Ink.POSTERIOR, faces, after.mean, 130, name="posterior mean"),
        dots(Ink.PRIOR, faces - 0.25, before.mean, 45, hollow=True, name="prior mean"),
        dots(Ink.LIKELIHOOD, faces + 0.25, observed, 35, name="observed share"),
        label(Ink.PRIOR, 0.5, top, "○ prior", side=1, lift=-1),
        label(Ink.POSTERIOR, 0.5, top, "● posterior", side=1, lift=-3),
        label(Ink.LIKELIHOOD, 0.5, top, "• observed", side=1, lift=-5),
    ]
    x = Axis(0.5, 6.9, "face", {face: str(face) for face in range(1, 7)})
    about = "The posterior mean and interval for each face, as in the table."
    places = places_of(after)
    rows = [
        ["Rolled", *(rounded(count) for count in counts)],
        ["Mean", *(fixed(after.mean[i], places[i]) for i in range(6))],
        [
            interval_name(scenario).partition(" ")[0],
            *(region([(a[i], b[i]) for a, b in pieces], places[i]) for i in range(6)),
        ],
    ]
    blocks = [table(["Face", *"123456"], rows)]
    if not scenario["others"]:
        blocks.append(note("Only the sixes were counted, so the other rolls are shared evenly."))
    rolled, means = (at_rest(", ".join(row[1:])) for row in rows[:2])
    only_sixes = f"{counted(counts[-1], 'six', 'sixes')} in {counted(rolls, 'roll')}"
    told = f"Faces 1 to 6 came up {rolled} times" if scenario["others"] else only_sixes
    caption = f"{told}. Posterior means: {means}. Each bar is a {interval_name(scenario)}."
    return Screen(
        [],
        [Figure(about, x, Axis(0.0, top, "chance"), marks)],
        blocks,
        Layout.TABLE,
        caption=caption,
    )


def _each_face(scenario: Scenario) -> dict[int, tuple[Beta, Trials]]:
    """Each face against the other five: its prior and its data."""
    prior, counts = _prior_and_counts(scenario)
    before = prior.marginals()
    shapes = zip(np.ravel(before.alpha), np.ravel(before.beta), counts, strict=True)
    return {
        face: (Beta(alpha, beta), Trials(count, scenario["rolls"]))
        for face, (alpha, beta, count) in enumerate(shapes, start=1)
    }


def _numbers(scenario: Scenario) -> dict[str, Any]:
    faces = _each_face(scenario).values()
    return {"faces": [summary(BINOMIAL.update(prior, data), scenario) for prior, data in faces]}


def _code(scenario: Scenario) -> Code:
    cases = (
        section(f"Face {face}", beta_code(prior, data), MEAN, interval_code(posterior, scenario))
        for face, (prior, data) in _each_face(scenario).items()
        if (posterior := BINOMIAL.update(prior, data)).proper
    )
    return script(scenario, *cases)


_HELP = "How often each of the faces 1 to 5 came up, such as 2, 3, 2, 3, 2."
_OTHERS = ListOf("others", "Counts of faces 1 to 5", None, _HELP, each(whole=True), least=5, most=5)
FACES = SharedView(
    "faces",
    "All faces",
    draw_faces,
    live=PRIOR_SLIDERS,
    data_rows=[_OTHERS],
    numbers=_numbers,
    code=_code,
)
