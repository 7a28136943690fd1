"""A bad value gets a message that names it, and the rest of the link stays in force."""

import pytest

import pages
from core.scenarios.numbers import read_number, write_number


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("coin?heads=12&flips=10", "heads = 12 is more than flips = 10"),
        ("coin?flips=3", "heads = 7 is more than flips = 3"),
        ("coin?heads=2.5", "heads = “2.5” must be a whole number"),
        ("coin?flips=2e9", "flips = “2e9” must be from 0 to 1,000,000,000"),
        ("coin?heads=nan", "heads = “nan” is not a number"),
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
        ("measurement?sigma=0", "sigma"),
        ("measurement?prior_sd=2&prior_strength=3", "prior_strength conflicts with prior_sd"),
        ("measurement?prior_strength=0&n=0", "improper"),
        ("ab?control=200", "control = 200 is more than control_n = 100"),
    ],
)
def test_a_bad_value_is_named(opened, link, named):
    _, scenario = opened(f"{link}&level=0.8")
    [problem] = scenario.problems
    assert named in problem.message
    assert scenario["level"] == 0.8


def test_a_bad_value_gives_way_to_the_one_before_it_and_stays_in_the_address():
    page = pages.load("coin")
    earlier = page.form.read([("heads", "3")])
    scenario = page.form.read(page.form.edit(earlier, {"heads": "30"}).items(), earlier.link)
    assert scenario["heads"] == 3
    assert page.address(scenario)["heads"] == "30"


def test_flips_may_be_typed_before_heads():
    page = pages.load("coin")
    start = page.form.read([])
    halfway = page.form.read(page.edit(start, {"flips": "5"}).items(), start.link)
    assert (halfway["heads"], halfway["flips"], halfway.problems[0].text) == (7, 10, "5")
    done = page.form.read(page.edit(halfway, {"heads": "2"}).items(), halfway.link)
    assert (done["heads"], done["flips"], done.problems) == (2, 5, ())


def test_a_closed_views_defaults_follow_the_scale_of_the_prior():
    page = pages.load("measurement")
    edited = page.edit(page.form.read([]), {"prior_mean": "0.5", "sigma": "0.01"})
    scenario = page.form.read(edited.items())
    assert (scenario["rival_mean"], scenario["gap"]) == (0.525, 0.001)


@pytest.mark.parametrize("name", pages.NAMES)
def test_the_address_gives_the_same_scenario_again(name):
    page = pages.load(name)
    for view in page.views:
        scenario = page.form.read([("view", view.name)])
        again = page.form.read(page.address(scenario).items())
        assert (again.link, again.problems) == (scenario.link, ())


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/6", 1 / 6), ("95%", 0.95), ("0.1%", 0.001), ("1e 9", 1e9), ("−2.5", -2.5), (".5", 0.5)],
)
def test_numbers_are_used_exactly_as_given(text, value):
    assert read_number(text) == value
    assert read_number(write_number(value)) == value


@pytest.mark.parametrize(
    ("name", "field", "typed", "written"),
    [
        ("coin", "prior_mean", " 0,25 ", "0.25"),
        ("coin", "flips", "12,000", "12000"),
        ("medical", "prevalence", "0.5", "0.5%"),
        ("medical", "prevalence", "1/1000", "1/1000"),
        ("medical", "results", "pos  neg;pos", "pos,neg,pos"),
        ("measurement", "data", "0,512; 1,204; 0,123", "0.512,1.204,0.123"),
        ("counts", "data", "c(3, 5, 4)", "3,5,4"),
    ],
)
def test_boxes_take_what_people_type(name, field, typed, written):
    assert pages.load(name).form.fields[field].typed(typed) == {field: written}
