"""The main job in Firefox and WebKit. The other browser tests use Chromium."""

import io
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from core.charts.inks import PENS
from tests.browser import engines
from tests.harness import SETTLED


@pytest.fixture(params=[engines.firefox, engines.webkit])
def driver(request, tmp_path):
    with engines.dead_end() as (port, outside_requests), request.param(tmp_path, port) as driver:
        yield driver
    assert outside_requests == []


def find(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def wait(driver, condition):
    patience = WebDriverWait(driver, 60, 0.05, [StaleElementReferenceException])
    try:
        return patience.until(lambda _: condition())
    except TimeoutException:
        pytest.fail(f"Waited in vain at {driver.current_url}:\n{find(driver, 'body').text}")


def settings(driver):
    return dict(parse_qsl(urlsplit(driver.current_url).query))


def boxed(driver, name):
    return find(driver, f"#box-{name}").get_property("value")


def enter(driver, name, text):
    erase = Keys.END + Keys.BACKSPACE * len(boxed(driver, name))
    find(driver, f"#box-{name}").send_keys(erase, text, Keys.ENTER)


def shows(driver, mean):
    """Waits until the page is at rest, with this posterior mean."""
    wait(driver, lambda: f"{mean:.3f}" in find(driver, "#stats").text)
    wait(driver, lambda: driver.execute_script(f"return ({SETTLED})()"))


def has_colour(driver, ink):
    """Whether a long curve is stroked in this ink, and the screen really shows that colour."""
    strokes = driver.execute_script(
        """return [...document.querySelectorAll('svg.marks .mark-line path')]
           .filter((path) => path.getTotalLength() > 100)
           .map((path) => getComputedStyle(path).stroke)"""
    )
    colour = ImageColor.getrgb(PENS[ink].light)
    screen = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    box = driver.execute_script(
        """const box = document.querySelector('svg.marks').getBoundingClientRect();
           return [box.left, box.top, box.right, box.bottom]"""
    )
    # A translucent ink mixes with the white page.
    seen = 255 + PENS[ink].opacity * (np.array(colour) - 255)
    pixels = (np.abs(np.asarray(screen.crop(box)) - seen).max(axis=2) < 12).sum()
    return f"rgb{colour}" in strokes and pixels > 300


def click(driver, words):
    path = f"//*[@id='page']//*[self::button or self::a][normalize-space()='{words}']"
    wait(driver, lambda: driver.find_element(By.XPATH, path)).click()


def test_the_main_job(driver, address, tmp_path):
    driver.get(f"{address}/coin?heads=30&flips=40&prior_mean=0.5&prior_strength=10")
    shows(driver, 35 / 50)
    for ink in ("prior", "band", "posterior"):
        wait(driver, lambda ink=ink: has_colour(driver, ink))

    # The numbers follow while the slider is still held, and stay on release.
    slider = find(driver, "#slider-prior_mean")
    drag = ActionChains(driver).click_and_hold(slider)
    drag.move_by_offset(-int(slider.rect["width"] / 4), 0).perform()
    wait(driver, lambda: float(boxed(driver, "prior_mean")) < 0.4)
    prior_mean = float(boxed(driver, "prior_mean"))
    wait(driver, lambda: f"{(10 * prior_mean + 30) / 50:.3f}" in find(driver, "#stats").text)
    assert settings(driver)["prior_mean"] == "0.5"
    ActionChains(driver).release().perform()
    wait(driver, lambda: float(settings(driver)["prior_mean"]) == prior_mean)
    shows(driver, (10 * prior_mean + 30) / 50)

    enter(driver, "heads", "12")
    edited = (10 * prior_mean + 12) / 50
    shows(driver, edited)
    wait(driver, lambda: settings(driver)["heads"] == "12")

    click(driver, "Die")
    shows(driver, (2 + 8) / (12 + 20))
    assert urlsplit(driver.current_url).path == "/die"

    for come_back in (driver.back, driver.refresh):
        come_back()
        shows(driver, edited)
        assert urlsplit(driver.current_url).path == "/coin"
        assert boxed(driver, "heads") == "12"
        wait(driver, lambda: has_colour(driver, "posterior"))

    click(driver, "Your data…")
    (flips := tmp_path / "flips.csv").write_text("side\nH\nH\nH\nT\nH\n")
    wait(driver, lambda: find(driver, "#upload")).send_keys(str(flips))
    click(driver, "Use these data")
    shows(driver, (10 * prior_mean + 4) / 15)

    click(driver, "Share")
    assert "heads=4&flips=5" in wait(driver, lambda: find(driver, "#part-Link pre").text)
    assert find(driver, "#part-Link img").get_property("naturalWidth") > 500
    click(driver, "Copy the link")
    assert find(driver, "[data-copy]").text == "Copied"
