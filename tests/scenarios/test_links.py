"""A bad value gets a message that names it, and the rest of the link stays in force."""

import pytest

import pages
from core.scenarios.form import MAX_FAULTS
from core.scenarios.numbers import read_number, write_number
from core.scenarios.values import Key


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("coin?heads=12&flips=10", "heads = 12 is more than flips = 10"),
        ("coin?flips=3", "heads = 7 is more than flips = 3"),
        ("coin?heads=2.5", "heads = “2.5” must be a whole number"),
        ("coin?flips=2e9", "flips = “2e9” must be from 0 to 1,000,000,000"),
        ("coin?heads=nan", "heads = “nan” is not a number"),
        ("coin?prior_mean=1e999", "prior_mean = “1e999” is too large"),
        ("coin?prior_strength=1,000", "“1,000” is not a number"),
        ("coin?heads=", "heads = “” is empty"),
        ("coin?prior_mean=1/0", "divides by zero"),
        ("coin?prior_mean=50", "write 50%"),
        ("coin?alpha=2&prior_mean=0.3", "prior_mean conflicts with alpha"),
        ("coin?alpha=0.0001", "alpha"),
        ("coin?prior_mean=0.0001&prior_strength=1", "give alpha = 0.0001"),
        ("coin?prior_strength=0&heads=0", "improper"),
        ("coin?Heads=3", "Did you mean heads?"),
        ("coin?heads=3&heads=4", "heads is given twice"),
        ("coin?view=chart", "view = “chart” must be one of"),
        ("counts?data=3,-1", "holds “-1”"),
        ("counts?data=3,4&total=7", "total conflicts with data"),
        ("counts?total=3&n=0", "total must be 0"),
        ("waiting?data=3,-1", "holds “-1”"),
        ("waiting?data=0,0", "must add up to"),
        ("waiting?n=0&total=30", "total must be 0"),
        ("measurement?sigma=0", "sigma"),
        ("measurement?prior_sd=2&prior_strength=3", "prior_strength conflicts with prior_sd"),
        ("measurement?prior_strength=0&n=0", "improper"),
        ("ab?control=200", "control = 200 is more than control_n = 100"),
    ],
)
def test_a_bad_value_is_named(opened, link, named):
    _, scenario = opened(f"{link}&level=0.8")
    [problem] = scenario.faults
    assert named in problem.message
    assert scenario[Key("level")] == 0.8


def test_a_bad_value_gives_way_to_the_one_before_it_and_stays_in_the_address():
    page = pages.load("coin")
    earlier = page.form.read([("heads", "3")])
    scenario = page.form.read(page.form.edit(earlier, {"heads": "30"}).items(), earlier.link)
    assert scenario[Key("heads")] == 3
    assert page.address(scenario)["heads"] == "30"


def test_mending_one_rule_leaves_no_other_broken(opened):
    _, scenario = opened("coin?prior_mean=1e-9&prior_strength=0&heads=0&flips=1")
    assert scenario[Key("alpha")] >= 0.001


def test_flips_may_be_typed_before_heads():
    page = pages.load("coin")
    start = page.form.read([])
    halfway = page.form.read(page.edit(start, {"flips": "5"}).items(), start.link)
    assert (halfway[Key("heads")], halfway[Key("flips")], halfway.faults[0].text) == (7, 10, "5")
    done = page.form.read(page.edit(halfway, {"heads": "2"}).items(), halfway.link)
    assert (done[Key("heads")], done[Key("flips")], done.faults) == (2, 5, ())


def test_a_closed_views_defaults_follow_the_scale_of_the_prior():
    page = pages.load("measurement")
    edited = page.edit(page.form.read([]), {"prior_mean": "0.5", "sigma": "0.01"})
    scenario = page.form.read(edited.items())
    assert (scenario[Key("rival_mean")], scenario[Key("gap")]) == (0.525, 0.001)


@pytest.mark.parametrize("name", pages.NAMES)
def test_the_address_gives_the_same_scenario_again(name):
    page = pages.load(name)
    for view in page.views:
        scenario = page.form.read([("view", view.name)])
        again = page.form.read(page.address(scenario).items())
        assert (again.link, again.faults) == (scenario.link, ())


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/6", 1 / 6), ("95%", 0.95), ("0.1%", 0.001), ("1e 9", 1e9), ("−2.5", -2.5), (".5", 0.5)],
)
def test_numbers_are_used_exactly_as_given(text, value):
    assert read_number(text) == value
    assert read_number(write_number(value)) == value


@pytest.mark.parametrize(
    ("link", "name", "value"),
    [
        ("counts?data=198,205", "data", (198, 205)),
        ("counts?data=1,000", "data", (1, 0)),
        ("coin?flips=12.000", "flips", 12),
        ("measurement?added=104,5", "added", ((104, 1), (5, 1))),
        ("medical?prevalence=0.5", "prevalence", 0.5),
        ("measurement?n=5", "mean", 110),
        ("counts?n=5", "total", 44),
    ],
)
def test_a_link_has_one_reading_where_a_box_has_several(opened, link, name, value):
    _, scenario = opened(link)
    assert (scenario[Key(name)], scenario.faults) == (value, ())


def after(page, *edits):
    """The scenario once each (name, text) has been typed, in turn."""
    scenario = page.form.read([])
    for name, text in edits:
        link = page.edit(scenario, page.form.fields[name].typed(text))
        scenario = page.form.read(link.items(), scenario.link)
    return scenario


def test_a_number_of_readings_without_their_mean_is_no_data():
    page, edits = pages.load("measurement"), [("data", ""), ("n", "5")]
    waiting = after(page, *edits)
    for scenario in (waiting, page.form.read(page.address(waiting).items())):
        [problem] = scenario.faults
        assert "Give the mean" in problem.message
        assert (problem.name, problem.text, scenario[Key("n")]) == ("n", "5", 0)
    for done in (
        after(page, *edits, ("mean", "98")),
        after(page, edits[0], ("mean", "98"), edits[1]),
    ):
        assert (done[Key("mean")], done[Key("n")], done.faults) == (98, 5, ())


def test_a_page_that_waits_for_the_mean_shows_the_prior(shown):
    assert "110" not in shown("measurement?mean=&n=5")


def test_cleared_counts_do_not_come_back():
    scenario = after(pages.load("counts"), ("data", ""), ("n", "5"))
    assert (scenario[Key("total")], scenario[Key("n")], scenario.faults) == (0, 5, ())


def test_a_prior_without_a_mean_is_not_given_one_in_silence():
    scenario = after(pages.load("counts"), ("rate", "0"), ("prior_strength", "3"))
    assert [problem.message for problem in scenario.faults] == ["prior_mean = “” is empty."]


def test_a_name_given_thousands_of_times_has_one_message():
    scenario = pages.load("coin").form.read(("heads", str(i % 9)) for i in range(6000))
    assert [p.message for p in scenario.faults] == ["heads is given twice, as “0” and “1”."]


@pytest.mark.parametrize("name", pages.NAMES)
def test_a_links_messages_are_few_and_short(name):
    form, long = pages.load(name).form, "x" * 5000
    pairs = [(n, text) for n in form.fields for text in ("50" + " " * 5000, long)]
    problems = form.read([*pairs, *((f"{i}{long}", "") for i in range(500))]).faults
    assert len(problems) == MAX_FAULTS + 1
    assert "more faults" in problems[-1].message
    assert max(len(problem.message) for problem in problems) < 200
