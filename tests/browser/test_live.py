"""Curves and numbers follow a slider before release, and release changes nothing."""

import pytest

import pages
from core.views.common.settings import PRIOR_SLIDERS
from tests.browser.gestures import EXAMPLES, drawing, enter, hold, settings, text, words
from tests.harness import PHONE, settle

LIVE = [
    (f"{name}?view={view.name}", view.live)
    for name in pages.NAMES
    for view in pages.load(name).views
    if view.live and (name not in ("coin", "measurement") or view.name in ("update", "predict"))
]
LIVE += [(f"measurement?sigma=unknown&view={view}", PRIOR_SLIDERS) for view in ("update", "sigma")]


@pytest.mark.parametrize(("link", "sliders"), LIVE, ids=[link for link, _ in LIVE])
def test_mid_drag_equals_the_servers_answer(visit, link, sliders):
    page = visit(link)
    shown = [name for name in sliders if page.locator(f"#slider-{name}").is_visible()]
    assert shown
    for name in shown:
        address, before = page.url, (words(page), drawing(page))
        hold(page, name, 0.3)(0.2 if name == "low" else 0.83)
        mid_words, (mid_labels, mid_points) = mid = words(page), drawing(page)
        assert mid != before
        assert page.url == address
        page.mouse.up()
        page.wait_for_function("(old) => location.href !== old", arg=address)
        settle(page)
        labels, points = drawing(page)
        assert (words(page), labels) == (mid_words, mid_labels)
        # The number of bars can change only on release; a count's predictive has no fixed number.
        if link != "counts?view=predict":
            assert points == pytest.approx(mid_points, abs=0.1)


@pytest.mark.parametrize("name", [*EXAMPLES, "waiting"])
def test_every_key_press_redraws_without_the_server(visit, name):
    page = visit(name)
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.locator("[type=range]").first.focus()
    seen = [(words(page), drawing(page))]
    for _ in range(4):
        page.keyboard.press("ArrowRight")
        page.evaluate("new Promise(requestAnimationFrame)")
        seen.append((words(page), drawing(page)))
        assert seen[-1][0] != seen[-2][0]
        assert seen[-1][1] != seen[-2][1]


def test_a_value_between_stops_is_never_rounded(visit):
    page = visit("die")
    page.focus("#slider-prior_mean")
    page.keyboard.press("ArrowRight")
    assert "0.976" in text(page, "#stats")
    page.keyboard.press("ArrowLeft")
    settle(page)
    assert "0.975" in text(page, "#stats")
    assert settings(page)["prior_mean"] == "1/6"
    enter(page, "prior_mean", "0.1234")
    hold(page, "prior_strength", 0.8)
    page.mouse.up()
    settle(page)
    assert settings(page)["prior_mean"] == "0.1234"


def test_quick_edits_of_two_sliders_both_arrive(visit):
    page = visit("coin")
    for name, presses in (("prior_mean", 5), ("prior_strength", 3), ("prior_mean", 2)):
        page.focus(f"#slider-{name}")
        for _ in range(presses):
            page.keyboard.press("ArrowRight")
    settle(page)
    assert (settings(page)["prior_mean"], settings(page)["prior_strength"]) == ("0.57", "20")
    assert "Beta(18.4, 11.6)" in text(page, "#notes")


def test_what_cannot_follow_is_dimmed(visit):
    page = visit("ab")
    hold(page, "prior_mean", 0.2)
    assert page.locator("[data-waits]").evaluate("(e) => getComputedStyle(e).opacity") == "0.4"
    page = visit("ab?view=draws")
    hold(page, "prior_mean", 0.2)
    assert page.locator("svg.marks").evaluate("(e) => getComputedStyle(e).opacity") == "0.4"
    page.mouse.up()
    settle(page)
    assert page.locator("svg.marks").evaluate("(e) => getComputedStyle(e).opacity") == "1"


def test_a_finger_drags_the_prior(visit):
    page = visit("coin", PHONE, has_touch=True, is_mobile=True)
    box, touch = (
        page.locator("#slider-prior_mean").bounding_box(),
        page.context.new_cdp_session(page),
    )
    before = words(page)
    for kind, part in (("touchStart", 0.5), ("touchMove", 0.6), ("touchMove", 0.8)):
        point = {"x": box["x"] + part * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_function("document.querySelector('#box-prior_mean').value > 0.75")
    assert words(page) != before
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url(lambda url: "prior_mean=0.8" in url)


def test_a_narrow_posterior_is_drawn_to_its_peak(visit):
    page = visit("coin?alpha=1&beta=1&heads=312500&flips=10000000")
    peak = page.evaluate(
        """() => {
          const chart = document.querySelectorAll('svg.marks')[1];
          const curve = chart.querySelector('.mark-line path[stroke*=posterior]');
          return Math.max(...curve.__data__.mark.items.map((item) => item.datum.y));
        }"""
    )
    assert peak == pytest.approx(7250.686, rel=1e-4)
