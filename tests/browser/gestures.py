"""What a user does to a page, and what they then see."""

import re
from urllib.parse import parse_qsl, urlsplit

from tests.harness import settle

EXAMPLES = ["coin", "die", "medical", "counts", "measurement", "ab"]
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e-?\d+)?")


def settings(page):
    return dict(parse_qsl(urlsplit(page.url).query, keep_blank_values=True))


def button(page, name):
    return page.locator("#page").get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def go(page, title):
    """By the menu."""
    page.get_by_role("link", name=title, exact=True).click()
    settle(page)


def enter(page, name, text):
    page.fill(f"#box-{name}", text)
    page.press(f"#box-{name}", "Enter")
    settle(page)


def hold(page, name, part):
    """Takes a slider by its track, `part` of the way along, and keeps hold. Returns a mover."""
    box = page.locator(f"#slider-{name}").bounding_box()

    def move(part):
        page.mouse.move(box["x"] + part * box["width"], box["y"] + box["height"] / 2)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    move(part)
    page.mouse.down()
    return move


def text(page, part="#page"):
    return " ".join(" ".join(page.locator(part).all_inner_texts()).split())


def words(page):
    """The headline numbers and notes, but for those dimmed until release."""
    return page.locator("#stats > div:not([data-waits]), #notes").all_inner_texts()


def drawing(page):
    """The labels, and the pixel coordinates of every mark."""
    labels = page.locator("svg.marks .role-mark text").all_text_contents()
    shapes = page.evaluate(
        """[...document.querySelectorAll('svg.marks .role-mark > *')]
           .map((mark) => ['d', 'transform', 'x2', 'y2'].map((a) => mark.getAttribute(a)).join())"""
    )
    return sorted(labels), [float(n) for shape in shapes for n in _NUMBER.findall(shape)]
