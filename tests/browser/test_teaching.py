"""Presenter mode, guessing first, stepping through data, and help on demand."""

import pytest

from tests.browser.gestures import EXAMPLES, drawing, enter, press, settings, text
from tests.harness import settle


def test_a_clicker_reveals_prior_then_data_then_posterior(visit):
    page = visit("coin")
    press(page, "Present")
    assert not page.get_by_test_id("stHeader").is_visible()
    curves = []
    for key in ("PageUp", "PageDown", "ArrowRight"):
        page.keyboard.press(key)
        settle(page)
        curves.append({"prior", "likelihood", "posterior"} & set(drawing(page)[0]))
        assert ("0.600" in text(page)) == ("posterior" in curves[-1])
    assert curves == [{"prior"}, {"prior", "likelihood"}, {"prior", "likelihood", "posterior"}]
    assert settings(page)["present"] == "1"
    page.keyboard.press("Escape")
    settle(page)
    assert "present" not in settings(page)


@pytest.mark.parametrize(
    ("name", "answer"),
    list(zip(EXAMPLES, ["0.600", "0.3125", "0.161", "4.18", "105.0", "0.853"], strict=True)),
)
def test_the_answer_waits_for_a_guess(visit, name, answer):
    page = visit(f"{name}?view=guess")
    press(page, "Lock in my guess")
    assert answer not in text(page) + page.evaluate("document.body.value[0].about")
    assert "First move the slider" in text(page)
    enter(page, "guess", "25%")
    press(page, "Lock in my guess")
    assert "0.25" in text(page, "#stats")
    assert answer in text(page, "#stats")
    assert answer in text(page, "#notes")

    question = text(page, ".lead")
    press(page, "Another one")
    assert "?" in text(page, "#stats")
    assert text(page, ".lead") != question
    classmate = visit(f"{name}?view=guess")
    press(classmate, "Another one")
    assert text(classmate, ".lead") == text(page, ".lead")


def test_quick_clicks_each_add_an_observation_and_order_is_irrelevant(visit):
    page = visit("coin?view=steps&alpha=1&beta=1")
    page.get_by_role("button", name="+ heads").click(click_count=3)
    settle(page)
    assert "10 heads in 13 flips" in text(page)
    press(page, "Simulate 100")
    assert "in 113 flips" in text(page)
    stats, picture = text(page, "#stats"), drawing(page)
    press(page, "Shuffle")
    assert text(page, "#stats") == stats
    assert drawing(page) != picture
    press(page, "Reveal θ")
    assert "Hidden θ" in text(page, "#stats")


def test_explain_shows_a_sentence_for_every_control_and_number(visit):
    page = visit("counts")
    assert not page.locator("#page small:visible").count()
    press(page, "Explain")
    for part in page.locator(".control:visible, #stats > div").all():
        assert part.locator("small").first.inner_text().endswith(".")
