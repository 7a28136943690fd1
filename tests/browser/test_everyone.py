"""Every page fits its screen, works by keyboard, and passes axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import pages
from tests.browser.gestures import EXAMPLES, press, settings, text
from tests.harness import LAPTOP, PHONE, settle

LOOKS = {"laptop-light": (LAPTOP, "light"), "phone-dark": (PHONE, "dark")}


def serious(page, part):
    found = Axe().run(page, context=part).response["violations"]
    return [
        (finding["id"], finding["nodes"][0]["html"][:200])
        for finding in found
        if finding["impact"] in ("serious", "critical")
    ]


def bottom(page, part):
    box = page.locator(part).first.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("name", pages.NAMES)
def test_each_view_fits_is_described_and_passes_axe(visit, name, look):
    viewport, scheme = LOOKS[look]
    page = visit(name, viewport, color_scheme=scheme)
    # The other three conjugate examples have the die's views.
    for view in pages.load(name).views[: 1 if name in ("coin", "counts", "measurement") else None]:
        if page.locator("#tabs").count():
            press(page, view.label)
        assert serious(page, ".st-key-stage") == [], view.name
        assert page.get_by_test_id("stMain").evaluate("(e) => e.scrollWidth <= e.clientWidth")
        assert bottom(page, "svg.marks") <= viewport["height"], view.name
        description = page.locator("svg.marks [role=img]").first.get_attribute("aria-label")
        for value in page.locator("#stats dd > b").all_inner_texts():
            assert value == "?" or "×" in value or value in description


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_sliders_and_chart_share_the_first_screen(visit, name, viewport):
    page = visit(name, viewport)
    assert (
        bottom(page, "#first .control:has([type=range]):nth-last-child(1 of :has([type=range]))")
        <= viewport["height"]
    )
    if viewport is LAPTOP:
        assert bottom(page, "#notes > :last-child:not(.absent), #notes p") <= viewport["height"]


def test_the_keyboard_reaches_everything(visit):
    page = visit("coin")
    page.focus("#tabs button")
    reached = []
    for _ in range(24):
        page.keyboard.press("Tab")
        reached.append(
            page.evaluate("document.activeElement.innerText || document.activeElement.id")
        )
    assert {"Predict", "slider-prior_mean", "box-alpha", "Sceptic", "box-flips", "More"} <= set(
        reached
    )

    page.get_by_role("button", name="Predict").focus()
    page.keyboard.press("Enter")
    settle(page)
    assert settings(page)["view"] == "predict"
    assert text(page, ":focus") == "Predict"
