"""Behind a 300 ms round trip, through restarts, reloads and quick Backs, nothing is lost."""

import random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import enter, go, hold, press, settings, text
from tests.harness import PHONE, settle
from tests.network import hosted

# Each page's title, a box, its opening value, and by hand the posterior that a value gives.
PAGES = {
    "coin": ("Coin", "flips", 10, lambda n: f"Beta(12, {n - 2})"),
    "die": ("Die", "rolls", 20, lambda n: f"Beta(10, {n + 2})"),
    "counts": ("Counts", "total", 44, lambda total: f"Gamma({total + 2}, 11)"),
    "ab": ("A/B test", "control_n", 100, lambda n: f"Beta(11, {n - 9})"),
}


@pytest.fixture(scope="module")
def site():
    with hosted() as site:
        yield site


def opacity(page):
    return page.locator("#stats").evaluate("(e) => getComputedStyle(e).opacity")


def click_menu(page, name):
    page.get_by_role("link", name=PAGES[name][0], exact=True).click()


def travel(page, steps):
    """Back or Forward, without waiting for the server. Across a reload, the page loads anew."""
    for _ in range(abs(steps)):
        (page.go_back if steps < 0 else page.go_forward)(wait_until="commit")
        page.locator("h1").wait_for(timeout=60_000)


def assert_shows(page, name, value):
    settle(page)
    _, box, _, posterior = PAGES[name]
    assert urlsplit(page.url).path == f"/{name}"
    assert page.input_value(f"#box-{box}") == str(value)
    assert posterior(value) in text(page, "#notes")
    assert settings(page).get(box, "44") == str(value)  # the opening counts are a list
    assert text(page, "[role=alert]") == ""


@pytest.mark.parametrize("seed", [1, 2])
def test_any_mix_ends_as_a_simple_model_says(site, visit, seed):
    """The model: history is a list of [page, value], and the menu copies a page's latest."""
    rng, page = random.Random(seed), visit(f"{site.address}/coin")
    history, at = [["coin", 10]], 0
    latest, down = {"coin": history[0]}, False
    reloaded = False
    acts = (
        ["type"] * 16 + ["menu"] * 14 + ["back"] * 7 + ["forward"] * 4 + ["reload", "restart"] * 2
    )
    for act in rng.sample(acts, len(acts)):
        name = history[at][0]
        loads = act == "reload" or (reloaded and act in ("back", "forward"))
        if down and (loads or act == "restart" or rng.random() < 0.3):
            site.start()
            down = False
        if act == "type" and not (down and text(page, "h1") != PAGES[name][0]):
            expect(page.locator("h1")).to_have_text(PAGES[name][0], timeout=30_000)
            history[at][1] = rng.randint(20, 99)
            page.fill(f"#box-{PAGES[name][1]}", str(history[at][1]))
            if key := rng.choice(["Enter", "Tab", ""]):
                page.keyboard.press(key)
        elif act == "menu":
            name = rng.choice([other for other in PAGES if other != name])
            click_menu(page, name)
            history[at + 1 :] = [list(latest.get(name, [name, PAGES[name][2]]))]
            at += 1
        elif act in ("back", "forward"):
            if 0 <= at + (steps := -1 if act == "back" else 1) < len(history):
                travel(page, steps)
                at += steps
        elif act == "reload":
            page.reload()
            page.locator("h1").wait_for(timeout=60_000)
            reloaded = True
        elif act == "restart":
            site.kill()
            down = True
        latest[history[at][0]] = history[at]
        page.wait_for_timeout(rng.choice([0, 50, 200, 400]))
    if down:
        site.start()

    assert_shows(page, *history[at])
    travel(page, -at)
    for index, entry in enumerate(history):
        travel(page, min(index, 1))
        assert_shows(page, *entry)
        latest[entry[0]] = entry
    for name, (_, value) in latest.items():
        click_menu(page, name)
        assert_shows(page, name, value)


def test_while_the_server_is_away_the_page_says_so_and_then_catches_up(site, visit):
    page = visit(f"{site.address}/die?present=1&reveal=data")
    site.kill()
    page.fill("#box-sixes", "3")
    page.keyboard.press("PageDown")
    expect(page.locator("#trouble")).to_contain_text("not answering")
    expect(page.locator("#stats")).to_have_css("opacity", "0.4")
    site.start()
    settle(page)
    assert "Beta(5, 27)" in text(page, "#notes")
    assert (text(page, "#trouble"), opacity(page)) == ("", "1")
    assert not page.get_by_role("dialog").count()


def test_a_phone_that_slept_on_a_dead_connection_catches_up(site, visit):
    page = visit(f"{site.address}/die")
    site.asleep = True
    page.fill("#box-sixes", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("not answering", timeout=20_000)
    site.asleep = False
    settle(page)
    assert "Beta(5, 27)" in text(page, "#notes")


def test_an_answer_leaves_the_next_box_ready_for_typing(site, visit):
    page = visit(f"{site.address}/counts")
    page.fill("#box-data", "5 6 7")
    page.keyboard.press("Tab")
    expect(page.locator("#box-total")).to_have_value("18")
    page.keyboard.type("30\n")
    settle(page)
    assert "30 events in 3 periods" in text(page, "#notes")


def test_an_answer_never_takes_a_slider_back(site, visit):
    page = visit(f"{site.address}/coin")
    page.evaluate(
        """() => {
          window.seen = [];
          setInterval(() => seen.push(+document.querySelector('#slider-prior_mean').value), 5);
        }"""
    )
    for name, part in (("prior_mean", 0.7), ("prior_mean", 0.9), ("prior_strength", 0.8)):
        hold(page, name, part)
        page.mouse.up()
    settle(page)
    seen = page.evaluate("seen")
    assert seen == sorted(seen)
    assert float(settings(page)["prior_mean"]) > 0.85
    assert float(settings(page)["prior_strength"]) > 100


def test_a_bad_value_and_what_stands_in_for_it_outlive_a_reload(visit, address):
    page = visit("counts?prior_strength=3")
    enter(page, "prior_strength", "-1")
    enter(page, "data", "3 5 many")
    enter(page, "prior_mean", "4")
    page.reload()
    settle(page)
    assert page.input_value("#box-prior_strength") == "-1"
    assert page.input_value("#box-data") == "3 5 many"
    assert "Gamma(12, 3)" in text(page, "#notes")
    press(page, "Share")
    classmate = visit(page.locator("#part-Link pre").inner_text())
    assert text(classmate, "#notes") == text(page, "#notes")
    assert text(classmate, "[role=alert]") == ""


def test_an_elicited_prior_joins_the_data_that_are_there(visit):
    page = visit("coin?heads=118&flips=200")
    page.get_by_text("Further").first.click()
    go(page, "From belief to prior")
    press(page, "Use for the coin")
    assert "Beta(33.39, 33.39)" in text(page, "#notes")
    assert "118 heads in 200 flips" in text(page, "#notes")


def test_another_problem_leaves_ones_own_data_alone(visit):
    page = visit("coin?heads=118&flips=200&view=guess")
    press(page, "Another one")
    assert "118" not in text(page, ".lead")
    press(page, "Update")
    assert "118 heads in 200 flips" in text(page, "#notes")


def test_a_browser_that_refuses_storage_still_keeps_its_pages(browser, address):
    with browser.new_context() as context:
        context.add_init_script(
            "Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('no'); }})"
        )
        page = context.new_page()
        page.goto(f"{address}/coin")
        settle(page)
        enter(page, "flips", "25")
        go(page, "Die")
        go(page, "Coin")
        assert_shows(page, "coin", 25)


def test_a_misspelt_page_is_named(visit):
    assert "Did you mean coin?" in text(visit("cion?heads=3"), "[role=alert]")


@pytest.mark.parametrize(("across", "up", "moves"), [(6, 150, False), (0, 0, True), (-60, 5, True)])
def test_a_swipe_that_starts_on_a_slider_only_scrolls(visit, across, up, moves):
    page = visit("coin", PHONE | {"height": 640}, has_touch=True, is_mobile=True)
    box, screen = (
        page.locator("#slider-prior_mean").bounding_box(),
        page.context.new_cdp_session(page),
    )
    x, y = box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2
    thumbs = set()
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y - up * step / 10}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        thumbs.add(page.input_value("#slider-prior_mean"))
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(100)
    settle(page)
    scrolled = page.get_by_test_id("stMain").evaluate("(e) => e.scrollTop")
    mean = float(settings(page)["prior_mean"])
    if moves:
        assert (scrolled, mean) == (0, pytest.approx(0.9 + across / box["width"], abs=0.04))
    else:
        assert (scrolled > 50, mean, len(thumbs)) == (True, 0.5, 1)


def test_three_quick_backs_find_each_page_as_it_was_left(site, visit):
    page = visit(f"{site.address}/coin")
    left = {"coin": 25, "die": 31, "counts": 52, "ab": 77}
    for name, value in left.items():
        go(page, PAGES[name][0])
        enter(page, PAGES[name][1], str(value))
    for _ in range(3):
        travel(page, -1)
        page.wait_for_timeout(200)
    for name, value in left.items():
        assert_shows(page, name, value)
        travel(page, 1)


def test_a_page_that_loaded_only_in_part_mends_itself(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_request("**/api/glue/main.js"):
            page.route("**/static/js/embed*", lambda route: route.abort(), times=1)
            page.goto(f"{address}/coin?flips=25")
        assert_shows(page, "coin", 25)
