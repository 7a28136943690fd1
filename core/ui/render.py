"""A visit as the one message that the glue needs in order to show it."""

from core.scenarios.sweep import sweep
from core.screens.screen import Screen, Unanswerable
from core.screens.site import Site
from core.ui.assets import RELEASE
from core.ui.controls import Controls
from core.ui.markup import page_markup
from core.ui.own_data import data_dialog
from core.ui.packet import packet
from core.ui.share import share_dialog
from core.ui.visit import Visit

_PRESENTER_ZOOM = 1.6


def render(site: Site, visit: Visit, address: str = "", trouble: str = "") -> bytes:
    """`address` is the dashboard's own, as the browser knows it. `trouble` is one more message."""
    page = visit.page
    scenario = page.posed(visit.scenario)
    view = page.view(scenario)
    swept, sliders = sweep(page.form, scenario, page.sliders(view), view.live)
    try:
        screen = page.screen(swept)
    except Unanswerable as error:
        screen, trouble = Screen(), str(error)
    controls = Controls(scenario, swept, sliders, visit.unread)
    more: dict[str, object] = {
        "page": page.name,
        "held": visit.held,
        "onward": visit.onward,
        "release": RELEASE,
    }
    more["title"] = f"{page.title} · priorlab" if page.name else "priorlab"
    if visit.dialog == "share":
        more["dialog"] = share_dialog(page, visit.on_screen, screen, address)
    elif visit.dialog == "data" and page.reads:
        more["dialog"] = data_dialog(page.reads)
    markup = page_markup(site, visit, screen, controls, trouble)
    zoom = _PRESENTER_ZOOM if page.presents(scenario) else 1.0
    return packet(markup, screen.figures, screen.headline, zoom, more)
