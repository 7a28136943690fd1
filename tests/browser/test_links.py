"""The address holds the whole scenario, and nothing that a user entered is lost."""

from urllib.parse import urlsplit

from tests.browser.gestures import enter, go, press, settings, text
from tests.harness import PHONE, dashboard, settle


def test_the_address_holds_everything_and_survives_a_reload(visit):
    page = visit("coin")
    assert settings(page).items() >= {"heads": "7", "flips": "10", "prior_mean": "0.5"}.items()
    enter(page, "alpha", "2.5")
    enter(page, "flips", "1,200")
    press(page, "Classical")
    before = text(page, "#notes")
    assert settings(page).items() >= {"alpha": "2.5", "beta": "5", "flips": "1200"}.items()
    page.reload()
    settle(page)
    assert text(page, "#notes") == before


def test_a_deep_link_to_a_cold_server_stays_on_this_machine(visit, browser):
    with dashboard() as (address, _):
        page = browser.new_page()
        hosts = set()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(f"{address}/die?prior_mean=1/6&prior_strength=60")
        settle(page)
        assert "0.901" in text(page, "#stats")
        press(page, "Share")
        page.get_by_alt_text("A QR code").wait_for()
        page.close()
    assert hosts - {None} == {"127.0.0.1"}


def test_a_page_keeps_its_settings_while_away(visit):
    page = visit("coin?heads=3&flips=9")
    go(page, "Die")
    assert "heads" not in settings(page)
    assert "Beta(10, 22)" in text(page)
    go(page, "Coin")
    assert "3 heads in 9 flips" in text(page)
    assert settings(page)["heads"] == "3"


def test_back_leaves_the_page_and_does_not_undo_each_edit(visit):
    page = visit("die?sixes=3")
    left = page.url
    go(page, "Coin")
    enter(page, "heads", "2")
    enter(page, "heads", "3")
    page.go_back()
    page.get_by_role("heading", name="Die", exact=True).wait_for()
    settle(page)
    assert page.url == left
    assert "Beta(2, 10) (worth 12 rolls) and 3 sixes" in text(page)
    page.go_forward()
    page.get_by_text("3 heads in 10 flips").wait_for()


def test_a_bad_value_is_named_and_the_rest_stays(visit):
    page = visit("coin?heads=12&flips=10&prior_strength=40&prior_meen=0.3&utm_source=mail")
    messages = text(page, "[role=alert]")
    assert "heads = 12 is more than flips = 10" in messages
    assert "Did you mean prior_mean?" in messages
    assert "utm" not in messages
    assert "Beta(20, 20)" in text(page, "#notes")
    enter(page, "flips", "20")
    assert not text(page, "[role=alert]")
    assert "12 heads in 20 flips" in text(page)


def test_typed_text_stays_text(visit):
    page = visit("counts")
    entered = '<img src=x onerror="window.ran=1">'
    enter(page, "prior_mean", entered)
    assert entered in text(page, "[role=alert]")
    assert page.input_value("#box-prior_mean") == entered
    assert page.evaluate("window.ran") is None
    enter(page, "data", "3 5 many")
    assert "many" in text(page, "[role=alert]")
    assert page.input_value("#box-data") == "3 5 many"
    assert "Gamma(46, 11)" in text(page, "#notes")


def test_presets_and_reset(visit):
    page = visit("die?alpha=3&beta=3&sixes=9")
    press(page, "Sceptic")
    assert "Beta(10, 50)" in text(page, "#notes")
    assert settings(page)["sixes"] == "9"
    press(page, "Reset")
    assert "Beta(10, 22)" in text(page, "#notes")


def test_the_start_page_leads_to_an_example(visit):
    page = visit("")
    press(page, "Is this die loaded?")
    page.get_by_role("heading", name="Die", exact=True).wait_for()
    settle(page)
    assert "0.975" in text(page, "#stats")


def test_two_students_never_see_each_other(visit):
    first, second = visit("coin"), visit("coin")
    enter(first, "heads", "1")
    enter(second, "flips", "30")
    assert "1 head in 10 flips" in text(first)
    assert "7 heads in 30 flips" in text(second)
    assert "7 heads in 10 flips" in text(visit("coin"))


def test_a_number_with_two_readings_is_asked_about_in_place(visit):
    page = visit("coin")
    enter(page, "prior_strength", "1,000")
    assert page.input_value("#box-prior_strength") == "1,000"
    assert "Beta(5, 5)" in text(page, "#notes")
    page.locator("#row-prior_strength").get_by_role("button", name="1000").click()
    settle(page)
    assert "Beta(500, 500)" in text(page, "#notes")
    assert text(page, "[role=alert]") == ""


def test_all_nine_digits_of_a_count_show(visit):
    page = visit("ab?control=123456789&control_n=987654321", PHONE)
    for box in page.locator("#panel-data [type=text]").all():
        assert box.evaluate("(e) => e.scrollWidth <= e.clientWidth")
