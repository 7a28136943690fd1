import pytest

from tests.harness import LAPTOP, chromium, dashboard, settle


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """Of one server for all tests. Its log must stay free of tracebacks."""
    path = tmp_path_factory.mktemp("server") / "log"
    with path.open("w") as log, dashboard(log=log) as (address, _):
        yield address
    assert "Traceback" not in path.read_text()


@pytest.fixture(scope="module")
def browser():
    """For one file: while Playwright's event loop runs, other tests cannot run their own."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, request):
    """Opens a link, or a whole URL, in a browser of its own. No script may fail meanwhile."""
    contexts, errors = [], []

    def visit(link, viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(link if "://" in link else f"{request.getfixturevalue('address')}/{link}")
        settle(page)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
