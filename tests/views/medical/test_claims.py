"""What the medical test draws, says and shares, against Bayes' rule in exact fractions."""

import random
import re
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np
import pytest

from core.charts.inks import PENS
from tests.pictures import number, pictures
from tests.printed import agree, agrees, cells, output_of, said


class Case(NamedTuple):
    prevalence: str = "0.01"
    sensitivity: str = "0.95"
    specificity: str = "0.95"
    results: str = "pos"

    def link(self, view):
        return f"medical?view={view}&" + "&".join(f"{k}={v}" for k, v in self._asdict().items())

    @property
    def tests(self):
        return self.results.split(",") if self.results else []

    def table(self, tests):
        """The prior, likelihood and product: if ill, and if healthy."""
        prevalence, sensitivity, specificity = map(Fraction, self[:3])
        rows = []
        for prior, positive in ((prevalence, sensitivity), (1 - prevalence, 1 - specificity)):
            likelihood = prod(positive if test == "pos" else 1 - positive for test in tests)
            rows.append((prior, likelihood, prior * likelihood))
        return rows

    def posterior(self, tests):
        (*_, ill), (*_, healthy) = self.table(tests)
        return ill / (ill + healthy)


def seeded(seed):
    rng = random.Random(seed)
    rates = (f"{rng.randint(*span)}/1000" for span in ((1, 800), (500, 999), (500, 999)))
    return Case(*rates, ",".join(rng.choices(["pos", "neg"], k=rng.randint(1, 4))))


CASES = [
    Case(),
    Case(results="neg"),
    Case(results="pos,pos"),
    Case("0.005", "0.99"),
    Case("1/3", "1", "0.6", "pos,neg"),
    *map(seeded, range(2)),
]
OUTCOMES = {
    "pos": ("positive", "negative"),
    "neg": ("negative", "positive"),
    "pos,pos": ("positive twice", "other results"),
    "neg,neg": ("negative twice", "other results"),
}
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(case))


def squares_by_colour(picture):
    """How many of the 100 × 100 squares end up in each colour, later bars covering earlier ones."""
    x, y = np.meshgrid(*[(np.arange(400) + 0.5) / 4] * 2)
    colours = np.empty(x.shape, dtype="U7")
    for bar in picture.bars():
        across = (bar.x.min() < x) & (x < bar.x.max())
        colours[across & (bar.y.min() < y) & (y < bar.y.max())] = bar.colour
    return {ink: (colours == look.light).sum() / 16 for ink, look in PENS.items()}


@every_case
def test_people_follow_the_results(opened, case):
    page, scenario = opened(case.link("people"))
    crowd, tree = pictures(page, scenario)
    (ill, _, ill_alike), (healthy, _, healthy_alike) = case.table(case.tests)
    shares = [ill_alike, healthy_alike, ill - ill_alike, healthy - healthy_alike]
    squares = squares_by_colour(crowd)
    drawn = [squares[ink] for ink in ("posterior", "band", "third", "crowd")]
    assert drawn == pytest.approx([1e4 * float(share) for share in shares], rel=1e-3, abs=0.4)

    everyone = number(crowd.labels("text")[0].text.split()[0])
    same, other = OUTCOMES.get(case.results, ("your results", "other results"))
    counts = []
    for ink, share in zip(("posterior", "likelihood", "third", "grey"), shares, strict=True):
        [key], (leaf, outcome) = crowd.labels(ink), tree.labels(ink)
        state = "ill" if ink in ("posterior", "third") else "healthy"
        assert outcome.text == (same if ink in ("posterior", "likelihood") else other)
        assert key.text == f"■ {leaf.text} {state}, {outcome.text}"
        assert number(leaf.text) == pytest.approx(everyone * float(share), rel=1e-3)
        [branch] = tree.rules(ink)
        assert tree.label(state).y[0] == pytest.approx(branch.y[0], abs=0.05)
        assert leaf.y[0] == pytest.approx(branch.y[1], abs=0.05)
        counts.append(number(leaf.text))
    assert sum(counts) == everyone
    parents = [number(label.text) for label in tree.labels("prior")[::2]]
    assert parents == [counts[0] + counts[2], counts[1] + counts[3]]

    screen = page.screen(scenario)
    part, whole, share = re.search(r"(\S+) of the (\S+) who.*ill: (.*?%)", said(screen)).groups()
    assert [number(part), number(whole)] == [counts[0], counts[0] + counts[1]]
    assert agree([share, screen.stats[0].value], [case.posterior(case.tests)] * 2)
    positive = sum(product for *_, product in case.table(["pos"]))
    truths = [Fraction(case.sensitivity), positive, 1 - case.posterior(["neg"])]
    assert agree([stat.value for stat in screen.stats[1:]], truths)


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("results=neg", "5 of the 9,410 who test negative are ill: < 0.1%."),
        ("results=pos,pos", "9,025 of the 11,500 who test positive twice are ill: 78%."),
        ("results=", "100 of the 10,000 untested people are ill: 1.0%."),
        (
            "prevalence=0.5%&sensitivity=99%&specificity=1",
            "495 of the 495 who test positive are ill: 100%.",
        ),
        (
            "prevalence=0.6&sensitivity=0.1&specificity=0.5",
            "600 of the 2,600 who test positive are ill: 23%.",
        ),
        ("results=" + ",".join(["pos"] * 40), "even in this crowd: the exact share is > 99.9%."),
    ],
)
def test_how_the_sentence_ends(opened, query, sentence):
    page, scenario = opened(f"medical?{query}")
    assert said(page.screen(scenario)).endswith(sentence)


def test_only_certainty_is_printed_as_certain(shown):
    assert "> 0.9999" in shown("medical?view=repeat&sensitivity=1&results=" + "pos," * 39 + "pos")
    assert "P(disease | −) 0 " in shown("medical?sensitivity=1&results=neg")
    assert "makes no difference" in shown("medical?view=prevalence&specificity=1")


@every_case
def test_the_table_multiplies_and_adds_up(opened, case):
    page, scenario = opened(case.link("table"))
    ill, healthy, total = cells(page.screen(scenario))
    rows, p = case.table(case.tests), case.posterior(case.tests)
    assert agree(ill[1:], [*rows[0], p]) and agree(healthy[1:], [*rows[1], 1 - p])
    assert agrees(total[3], rows[0][2] + rows[1][2])
    [picture] = pictures(page, scenario)
    for ink, share in (("prior", rows[0][0]), ("posterior", p)):
        [bar] = picture.bars(ink)
        assert bar.span == pytest.approx((0, float(share)), abs=picture.x_pixel)
        assert agrees(picture.label(ink).text.split(": ")[1].removesuffix(" ill"), share)


@pytest.mark.parametrize("case", CASES[2::2])
def test_each_result_moves_the_line(opened, case):
    [picture] = pictures(*opened(case.link("repeat")))
    truths = [float(case.posterior(case.tests[:n])) for n in range(len(case.tests) + 1)]
    assert picture.lines("posterior")[0].y == pytest.approx(truths, abs=picture.y_pixel)
    assert agree([label.text for label in picture.labels()], truths)


@pytest.mark.parametrize("case", CASES[::3])
def test_rare_or_common(opened, case):
    [picture] = pictures(*opened(case.link("prevalence")))

    @np.vectorize
    def ppv(log_percent):
        return float(case._replace(prevalence=min(10**log_percent / 100, 1)).posterior(["pos"]))

    [curve], [dot], [level] = picture.lines("posterior"), picture.dots(), picture.lines("estimate")
    assert picture.follows(curve, ppv) and picture.follows(dot, ppv)
    assert 10 ** dot.x[0] == pytest.approx(100 * float(Fraction(case.prevalence)), rel=1e-3)
    assert level.y == pytest.approx(float(Fraction(case.sensitivity)), abs=picture.y_pixel)
    assert agrees(picture.label("P(disease | +) = ").text.split("= ")[1], case.posterior(["pos"]))


@every_case
def test_the_worked_answer_is_true_arithmetic(opened, case):
    page, scenario = opened(case.link("guess") + "&guess=0.5&committed=1")
    pattern = r"(\S+) × (\S+) over \1 × \2 \+ (\S+) × (\S+) = ([<> ]*\S+)"
    *factors, answer = re.search(pattern, said(page.screen(scenario))).groups()
    ill, healthy = case.table(case.tests)
    assert agree([*factors, answer], [*ill[:2], *healthy[:2], case.posterior(case.tests)])


MIXED = Case("0.02", "0.8", "0.9", "pos,neg,pos")
SHARED = {
    MIXED.link("table"): [MIXED.posterior(MIXED.tests), 1 - MIXED.posterior(MIXED.tests)],
    MIXED.link("repeat"): [MIXED.posterior(MIXED.tests[:n]) for n in range(4)],
    MIXED.link("prevalence"): [MIXED.posterior(["pos"])],
    "medical?prevalence=1&sensitivity=1": [1, 1],
    "medical?view=repeat&results=": [0.01],
    "medical?view=prevalence&prevalence=0&specificity=1&results=neg": [],
}


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("link", SHARED)
def test_shared_code_prints_the_open_view(opened, link, language):
    page, scenario = opened(link)
    assert output_of(page.code(scenario), language) == pytest.approx([*map(float, SHARED[link])])
