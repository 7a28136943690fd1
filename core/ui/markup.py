"""What `templates/page.html` needs in order to show a page."""

from core.charts.inks import Stage
from core.screens.page import Panel
from core.screens.screen import Layout, Screen
from core.screens.site import Site
from core.ui.buttons import buttons
from core.ui.controls import Controls
from core.ui.html import html
from core.ui.visit import Visit


def page_markup(site: Site, visit: Visit, screen: Screen, controls: Controls, failure: str) -> str:
    page, scenario = visit.page, visit.scenario
    view, stage, presenting = page.view(scenario), page.stage(scenario), page.presents(scenario)
    every_button = buttons(page, scenario)
    actions = {key: action for key, action in every_button.items() if key.startswith("action:")}

    own = Panel(view.label, [*view.rows, *(view.data_rows if stage >= Stage.DATA else ())])
    panels = [panel for panel in page.shown_panels(scenario) if panel.stage <= stage]
    # On a phone the first panel shares the screen with the chart, so it is the one to work with.
    leads = actions or any(field.name in controls.sliders for field in view.fields)
    panels.insert(0 if leads else 1, own)
    shown = (controls.panel(panel, {*view.hides, *screen.hides}) for panel in panels)

    # From these words the style sheet knows where the charts go, and how much height is left.
    layout = {
        screen.layout.value: screen.layout is not Layout.BESIDE or screen.figures,
        f"figures-{len(screen.figures)}": True,
        "actions": actions,
        "many-numbers": len(screen.stats) > 3,
        "presenting": presenting,
    }
    alerts = [
        fault.message
        + f" Showing {fault.name} = {fault.instead[:40]} meanwhile." * bool(fault.instead)
        for fault in scenario.faults
    ]
    return html(
        "page",
        sections=site.sections,
        page=page,
        view=view,
        screen=screen,
        presenting=presenting,
        layout=[word for word, applies in layout.items() if applies],
        buttons=every_button,
        actions=actions,
        panels=[panel for panel in shown if panel.rows],
        alerts=alerts + [failure] * bool(failure),
        notice=visit.notice,
    )
