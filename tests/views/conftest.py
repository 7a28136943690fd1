"""What the tests of the views share."""

import pytest

from tests.pictures import pictures


@pytest.fixture
def assert_refused(shown, command):
    """That the page shows this message for a link, and that `export` fails with it."""

    def assert_refused(link, message):
        assert message in shown(link)
        status, output, messages = command("export", link)
        assert (status, output) == (2, "")
        assert message in messages

    return assert_refused


@pytest.fixture
def seen(opened):
    """A link's screen, and then its pictures."""

    def seen(link):
        page, scenario = opened(link)
        assert not scenario.faults
        return page.screen(scenario), *pictures(page, scenario)

    return seen
