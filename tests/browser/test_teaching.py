"""Presenter mode, guessing first, stepping through data, and help on demand."""

import pytest

from tests.browser.gestures import EXAMPLES, button, drawing, enter, press, settings, text
from tests.harness import settle


def test_a_clicker_reveals_prior_then_data_then_posterior(visit):
    page = visit("coin")
    press(page, "Present")
    assert not page.locator("#menu").is_visible()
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
    page.wait_for_timeout(500)  # or it would be a double click
    press(page, "Lock in my guess")
    assert ("25%" if name in ("medical", "ab") else "0.25") in text(page, "#stats")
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


@pytest.mark.parametrize("key", ["Space", "Enter"])
@pytest.mark.parametrize("at_once", [False, True])
def test_space_and_enter_after_present_mean_next(visit, key, at_once):
    page = visit("coin")
    button(page, "Present").click()
    if not at_once:
        settle(page)
    page.keyboard.press(key)
    settle(page)
    assert settings(page).items() >= {"present": "1", "reveal": "data"}.items()


def test_a_change_of_the_data_unlocks_the_guess(visit):
    page = visit("coin?view=guess&guess=0.4&committed=1")
    press(page, "Update")
    enter(page, "heads", "2")
    press(page, "Guess first")
    assert "?" in text(page, "#stats")
    assert "0.350" not in text(page)


def test_a_double_click_counts_once_and_problems_are_numbered(visit):
    page = visit("coin?view=guess&guess=0.4")
    first = text(page, ".lead")
    for name, lead, locked in (("Lock in my guess", "1", True), ("Another one", "2", False)):
        box = button(page, name).bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 10, click_count=2, delay=60)
        settle(page)
        assert text(page, ".lead").startswith(f"Problem {lead}:")
        assert ("?" not in text(page, "#stats")) == locked
    press(page, "Previous")
    assert text(page, ".lead") == first


def test_the_clicker_walks_through_questions_and_answers(visit):
    page = visit("medical?view=guess")
    press(page, "Explain")
    press(page, "Present")
    press(page, "Explain")
    assert not page.locator("#page small:visible").count()
    seen = []
    for key in ("PageDown", "PageUp", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
        settle(page)
        seen.append((text(page, ".lead")[8], "?" in text(page, "#stats"), "0.161" in text(page)))
    question, answer = ("1", True, False), ("1", False, True)
    assert seen == [answer, question, answer, ("2", True, False), question]
    enter(page, "guess", "90")
    press(page, "Lock in my guess")
    assert "90%" in text(page, "#stats")
    assert "0.161" in text(page, "#stats")
