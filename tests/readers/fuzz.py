"""Random input for every parser that the project wrote.

The tests run a few seeds. For a longer search: `python -m tests.readers.fuzz SECONDS [SEED]`.
"""

import contextlib
import gc
import io
import itertools
import pickle
import random
import sys
import time
import zipfile
from functools import partial

import pages
from core import readers
from core.scenarios.fields import LONGEST_TYPED, Choice
from core.scenarios.links import join_link, split_link
from core.scenarios.numbers import read_number, write_number
from tests.readers import as_page
from tests.readers.workbooks import number, row, shared, workbook

KINDS = ["coin", "die", "counts", "measurement", "ab"]
NUMBERS = [
    *["0", "1", "1", "2", "3", "6", "12", "104", "000", "050", "0.5", "0,5", "1,000", "1.000"],
    *["1 000", "1,234.5", "1.234,5", "1e9", "1e999", "1e-999", "-3", "−2", "1/6", "95%", "21:30"],
    *["9" * 30, "1e300", "1.7e308", "5e-324", "３", "٣", "²", "½", "NA", ""],
]
WORDS = [
    *["H", "T", "HT", "heads", "tails", "yes", "pos", "neg", "control", "treatment", "A", "B"],
    *["visitors", "count", "total", "day", "kg", "inf", "nan", "None", "L", "e", "é", "😀"],
]
GAPS = [",", ", ", " ", ";", "\t", "\n", "\n", "|", "\r\n", "\r"]
SIGNS = [
    *".:/%'\"#+-[](){}=&?\0\x1f\u00a0\u202f\u0301\ufeff\ud800，",
    *["```", "c(", "x <- ", " in ", " out of ", "sep=;\n", "%ff", "//"],
]
PIECES = NUMBERS + WORDS + GAPS + SIGNS
PAGES = [pages.load(name) for name in pages.NAMES]
BOXES = [f for page in PAGES for f in page.form.fields.values() if not isinstance(f, Choice)]


def jumble(rng, most=8):
    pieces = rng.choice([PIECES, NUMBERS + GAPS, NUMBERS + list(",,,  :/;.")])
    return "".join(rng.choices(pieces, k=rng.randint(0, most)))


def table(rng):
    """Rows that are mostly regular, so that they get past the reader's first checks."""
    gap, pools = (
        rng.choice(GAPS),
        [rng.sample(NUMBERS + WORDS, 2) for _ in range(rng.randint(1, 4))],
    )
    rows = [gap.join(map(rng.choice, pools)) for _ in range(rng.choice([1, 2, 3, 6, 6, 230]))]
    if rng.random() < 0.5:
        rows.insert(0, gap.join(rng.choices(WORDS, k=len(pools))))
    for _ in range(rng.randint(0, 2)):
        rows.insert(rng.randint(0, len(rows)), jumble(rng, 4))
    return "\n".join(rows)


def damaged_workbook(rng):
    def cell(place):
        return rng.choice([number, shared])(place, rng.choice(["0", "1", "2", "2.5", "1e999"]))

    def sheet():
        rows = sorted(rng.sample(range(1, 12), 4))
        return "".join(row(i, *(cell(f"{c}{i}") for c in rng.sample("ABC", 2))) for i in rows)

    data = workbook(*(sheet() for _ in range(rng.randint(1, 2))), texts=rng.choices(WORDS, k=3))

    def damage(content):
        at = rng.randrange(len(content))
        new = rng.choice([b"", b"0", b"9", b"A", b'"', b"<", b"\xff"])
        return content[:at] + new + content[at + rng.randint(0, 2) :]

    if rng.random() < 0.3:
        return damage(data)
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, damage(old.read(name)) if rng.random() < 0.2 else old.read(name))
    return file.getvalue()


def answering(read, rng):
    """What `read` gives once its questions have random answers; None after a message."""
    answers = {}
    while True:
        try:
            return read(answers)
        except readers.DataError as error:
            outcome = pickle.loads(pickle.dumps(error))
        assert 0 < len(str(outcome)) < 2000
        if not isinstance(outcome, readers.Question):
            return None
        answer = outcome.answers[rng.choice(list(outcome.choices))]
        assert all(name in readers.QUESTIONS or name.startswith("row ") for name in answer)
        assert answer.keys() - answers.keys(), "an answered question was asked again"
        answers |= answer


def try_file(rng):
    source = rng.choice([jumble, table, table, table, damaged_workbook])(rng)
    if isinstance(source, str) and rng.random() < 0.3:
        source = source.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace")
    kind = rng.choice(KINDS)
    with noting(kind, source):
        if reading := answering(partial(as_page.read, source, kind), rng):
            assert pickle.loads(pickle.dumps(reading)) == reading
            texts = filter(None, reading.link.values())  # a single reading has no sd
            assert all(read_number(x) < 1e300 for text in texts for x in text.split(","))


def try_box(rng):
    """What a box accepts is valid in a link, and what it then shows can be entered again."""
    field, text = rng.choice(BOXES), jumble(rng, rng.choice([2, 4, 8]))
    with noting(field.name, text):
        changes = answering(partial(field.typed, text), rng)
        if changes and (spelling := changes.get(field.name)):
            value = field.read(spelling)
            assert value in readings(field, field.shown(spelling), {})


def readings(field, text, answers):
    try:
        return [field.read(field.typed(text, answers)[field.name])]
    except readers.Question as question:
        answered = ({**answers, question.name: choice} for choice in question.choices)
        return [value for more in answered for value in readings(field, text, more)]
    except readers.DataError:
        return []


def try_link(rng):
    """Any link gives a scenario, with few and short messages, whose values are then in order."""
    page = rng.choice(PAGES)
    names = [*page.form.fields, jumble(rng)]

    def pairs():
        texts = [rng.choice([jumble(rng, 3), *rng.sample(NUMBERS, 3)]) for _ in range(6)]
        return [(rng.choice(names), text) for text in texts[: rng.randint(0, 6)]]

    first, changes = pairs(), dict(pairs()[:2])
    with noting(page.name, first, changes):
        before = page.form.read(first)
        after = page.form.read(page.edit(before, changes).items(), before.link)
        for scenario in (before, after):
            assert all(len(problem.message) < 300 for problem in scenario.faults)
            assert page.form.read(scenario.link.items()).faults == ()
        address = {n: t.encode(errors="replace").decode() for n, t in page.address(after).items()}
        assert split_link(join_link(page.name, address)) == (page.name, list(address.items()))


def try_number(rng):
    text = jumble(rng, 3)
    with noting(text):
        try:
            value = read_number(text)
        except ValueError as error:
            assert str(error).startswith(("is ", "divides "))
        else:
            assert abs(read_number(write_number(value)) - value) <= abs(value) * 2e-15


def growth(read, make, size):
    """How many times as much CPU time eight times the input takes: about 8 at most, if linear."""

    def seconds(data):
        gc.disable()
        start = time.thread_time()
        try:
            with contextlib.suppress(readers.DataError):
                read(data)
            return time.thread_time() - start
        finally:
            gc.enable()

    small, large = make(size), make(8 * size)
    # A few milliseconds are mostly noise. Only a suspect is worth measuring again.
    ratio = seconds(large) / max(seconds(small), 0.002)
    if ratio > LINEAR:
        ratio = min(seconds(large), seconds(large)) / max(seconds(small), 0.002)
    return ratio


LINEAR = 30
"""A bound on `growth` between the 8 of linear work and the 64 of quadratic."""


def try_growth(rng):
    """One short piece many times over is what makes a pattern backtrack."""
    start, piece, end = jumble(rng, 3), jumble(rng, 3) or " ", jumble(rng, 2)
    page = rng.choice(PAGES)
    name = rng.choice(list(page.form.fields))
    read, size = rng.choice(
        [
            (partial(as_page.read, page=rng.choice(KINDS)), 4000),
            (rng.choice(BOXES).typed, LONGEST_TYPED // 9),
            (lambda text: page.form.read([(name, text)]), 4000),
        ]
    )
    with noting(read, name, start, piece, end):
        assert growth(read, lambda n: start + piece * (n // len(piece)) + end, size) < LINEAR


@contextlib.contextmanager
def noting(*case):
    try:
        yield
    except BaseException as error:
        error.add_note(f"The input was {case!a:.1500}")
        raise


TRIALS = {try_file: 60, try_box: 300, try_link: 100, try_number: 200, try_growth: 12}
"""How often each is tried for one seed."""


def run(trial, seed):
    rng = random.Random(seed)
    for _ in range(TRIALS[trial]):
        trial(rng)


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    for seed in itertools.count(int(sys.argv[2]) if sys.argv[2:] else 100):
        for trial in TRIALS:
            run(trial, seed)
        if time.monotonic() > deadline:
            print(f"No fault up to seed {seed}.")
            break
