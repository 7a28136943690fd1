"""Shows any page: one component for its text and controls, and a chart for each figure."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from ..charts.inks import INKS
from ..charts.spec import Look, figure_spec
from ..scenarios.form import Scenario
from ..scenarios.sweep import sweep
from ..screens.page import Page
from ..screens.screen import Screen, Unanswerable
from .buttons import buttons
from .controls import Controls
from .markup import page_markup
from .memory import tidy
from .packet import packet
from .visit import Visit

# The glue may load before or after the first packet arrives.
_HAND_OVER = """export default function (component) {
  if (window.priorlab?.render) window.priorlab.render(component);
  else window.priorlab = { waiting: component };
}"""


@cache
def _assets() -> dict[str, str]:
    here = Path(__file__).parent
    inks = "".join(f"--ink-{n}: light-dark({ink.light}, {ink.dark});" for n, ink in INKS.items())
    style = (here / "style.css").read_text("utf-8")
    return {"js": (here / "glue.js").read_text("utf-8"), "css": f".stApp {{{inks}}}\n{style}"}


def mount_glue() -> None:
    js, css = _assets()["js"], _assets()["css"]
    st.components.v2.component("glue", js=js, css=css, isolate_styles=False)(key="glue")


def visit_to(page: Page) -> Visit:
    visit: Visit = st.session_state.setdefault("visits", {}).setdefault(page.name, Visit())
    return visit


def _receive() -> None:
    st.session_state["received"] = st.session_state["page"].get("edits")


def _new_edits(page: Page) -> list[dict[str, Any]]:
    received = st.session_state.pop("received", None) or {"edits": []}
    edits = [e for e in received["edits"] if e["n"] > st.session_state.get("acknowledged", 0)]
    if edits:
        st.session_state["acknowledged"] = edits[-1]["n"]
    return edits if received.get("page") == page.name else []


def current_scenario(page: Page) -> Scenario:
    """What the address says, after any edits. The address then says all of it."""
    visit, query = visit_to(page), st.query_params
    pairs = [(name, text) for name in query for text in query.get_all(name)]
    scenario = visit.read(page, pairs or visit.address.items())
    for edit in (edits := _new_edits(page)):
        scenario = visit.apply(page, scenario, edit)
    visit.address, visit.in_force = page.address(scenario), scenario.link
    # A faulty link stays as it came, and so does its message, until an edit.
    if dict(pairs) != visit.address and (edits or not pairs or not scenario.problems):
        query.from_dict(visit.address)
    return scenario


def page_packet(
    page: Page, scenario: Scenario, notice: str, acknowledged: int
) -> tuple[bytes, int]:
    """The message for the glue, and how many figures it holds."""
    view = page.view(scenario)
    swept, sliders = sweep(page.form, scenario, page.sliders(view), view.live)
    try:
        screen, failure = page.screen(swept), ""
    except Unanswerable as error:
        screen, failure = Screen(), str(error)
    controls = Controls(scenario, swept, sliders)
    markup = page_markup(page, screen, controls, buttons(page, scenario), failure, notice)
    more = {"name": page.name, "acknowledged": acknowledged}
    return packet(markup, screen.figures, screen.headline, more), len(screen.figures)


class Shown(NamedTuple):
    scenario: Scenario
    packet: bytes
    charts: tuple[int, Look]


def _next(page: Page) -> Shown:
    tidy()
    scenario, acknowledged = current_scenario(page), st.session_state.get("acknowledged", 0)
    data, figures = page_packet(page, scenario, visit_to(page).notice, acknowledged)
    return Shown(scenario, data, (figures, "presenter" if scenario["present"] == "1" else "page"))


@st.fragment
def _text_and_controls(page: Page, mounted: list[Shown]) -> None:
    """An edit reruns this alone: the charts stay, and take their rows from the new packet."""
    shown = st.session_state.pop("handed_up", {}).get(page.name) or _next(page)
    visit = visit_to(page)
    if not mounted:
        mounted.append(shown._replace(packet=b""))
    elif shown.charts != mounted[0].charts or visit.dialog or visit.onward:
        st.session_state["handed_up"] = {page.name: shown}
        st.rerun()
    component = st.components.v2.component("page", js=_HAND_OVER, isolate_styles=False)
    component(key="page", data=shown.packet, on_edits_change=_receive)


def show(page: Page) -> Scenario:
    mounted: list[Shown] = []
    with st.container(key="stage"):
        _text_and_controls(page, mounted)
        figures, look = mounted[0].charts
        for index in range(figures):
            st.vega_lite_chart(spec=figure_spec(index, look), theme=None, height="stretch")
    return mounted[0].scenario
