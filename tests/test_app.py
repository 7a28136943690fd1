"""The Streamlit script, run without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

import pages
from tests.conftest import header_of
from tests.harness import ROOT


def markup(app):
    [packet] = [e.proto.bytes for e in app.get("bidi_component") if e.proto.bytes]
    return header_of(packet)["markup"]


def test_the_start_page_draws_a_chart():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    assert not app.exception
    assert "Learning from data" in markup(app)
    assert len(app.get("vega_lite_chart")) == 1


@pytest.mark.parametrize("name", pages.NAMES[1:])
def test_a_deep_link_opens_its_page(name):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    app.query_params["seeed"] = "2"
    app.switch_page(f"pages/{name}.py").run()
    assert not app.exception
    assert f"<h1>{pages.load(name).title}</h1>" in markup(app)
    assert "“seeed” is no setting" in markup(app)
