"""Both lectures, link by link, in a real browser."""

from tests.browser.gestures import drawing, text
from tests.harness import settle
from tests.test_docs import LECTURES


def test_every_link_draws_its_chart_without_a_message(visit, address):
    page = visit("")
    assert len(LECTURES) > 40
    for link, _ in LECTURES:
        page.goto(link.replace("http://localhost:8501", address))
        settle(page)
        assert text(page, "[role=alert]") == "", link
        assert len(drawing(page)[1]) > 20, link
