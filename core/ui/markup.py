"""A page as HTML, with live text. The style sheet arranges its parts around the charts."""

from collections.abc import Iterable, Mapping, Sequence

from core.charts.inks import Stage
from core.scenarios.fields import Field
from core.scenarios.form import Scenario
from core.screens.page import Action, Page, Panel, Row
from core.screens.screen import Screen, Stat
from core.screens.site import Site
from core.text import literal
from core.ui.buttons import buttons as buttons_of
from core.ui.controls import Controls, button
from core.ui.menu import menu
from core.ui.visit import Visit

_EXPLAIN = (
    '<button type="button" id="explain" title="Show a sentence on every control and number.">'
    "Explain</button>"
)
_SHARE = (
    '<button type="button" class="primary" id="share" data-open="share" '
    'title="The link and its QR code, the figure, and code.">Share</button>'
)


def _group(buttons: Mapping[str, Action], keys: Iterable[str], kind: str) -> str:
    row = "".join(button(key, buttons[key]) for key in keys)
    helps = "".join(
        f"<small><b>{a.label}</b> {a.help}</small>" for k in keys if (a := buttons[k]).help
    )
    return f'<div class="{kind}">{row}{helps}</div>' if row else ""


def _head(page: Page, presenting: bool, buttons: Mapping[str, Action]) -> str:
    keys = ("back", "next", "leave") if presenting else ("reset", "present")
    tools = (
        _EXPLAIN + "".join(button(key, buttons[key]) for key in keys) + _SHARE * (not presenting)
    )
    return (
        f'<div id="head"><h1>{page.title}</h1><p>{page.story}</p>'
        f'<div class="tools">{tools}</div></div>'
    )


def _tabs(page: Page, scenario: Scenario, buttons: Mapping[str, Action]) -> str:
    tabs = "".join(
        '<i aria-hidden="true">›</i>' * view.starts_group
        + button(
            key := f"view:{view.name}",
            buttons[key],
            ' aria-current="true"' * (view.name == scenario["view"]),
        )
        for view in page.views
    )
    return f'<nav id="tabs" aria-label="Views">{tabs}</nav>' if len(page.views) > 1 else ""


def _panel(
    panel: Panel, hidden: Sequence[str], controls: Controls, buttons: Mapping[str, Action]
) -> str:
    def shown(row: Row) -> bool:
        cells = row if isinstance(row, tuple) else (row,)
        return not any(isinstance(cell, Field) and cell.name in hidden for cell in cells)

    if not (rows := "".join(controls.row(row) for row in panel.rows if shown(row))):
        return ""
    if all(map(shown, panel.rows)):
        rows += _group(buttons, [f"preset:{p.label}" for p in panel.presets], "presets")
    name = f'id="panel-{panel.title.split()[0].lower()}"'
    if panel.folded:
        return f"<details {name}><summary>{panel.title}</summary>{rows}</details>"
    own_data = '<button type="button" data-open="data">Your data…</button>' * bool(panel.reads)
    return (
        f'<section {name}><div class="title"><h2>{panel.title}</h2>{own_data}</div>{rows}</section>'
    )


def _stat(stat: Stat) -> str:
    aside = f" <i>{stat.aside}</i>" * bool(stat.aside)
    return (
        f'<div title="{stat.help}"{" data-waits" * stat.waits}><dt>{stat.label}</dt>'
        f'<dd><b style="color:var(--ink-{stat.ink})">{stat.value}</b>{aside}'
        f"<small>{stat.help}</small></dd></div>"
    )


def _messages(scenario: Scenario, failure: str, notice: str, lead: str) -> str:
    problems = [
        p.message + (f" Showing {p.name} = {p.instead[:40]} meanwhile." if p.instead else "")
        for p in scenario.faults
    ]
    alerts = "".join(f'<p class="caution">{literal(m)}</p>' for m in (*problems, failure) if m)
    status = f'<p class="notice">{literal(notice)}</p>' if notice else ""
    status += f'<p class="lead">{lead}</p>' if lead else ""
    return (
        f'<div id="messages"><div role="alert">{alerts}</div>'
        f'<div role="status">{status}</div></div>'
    )


def _layout(screen: Screen, actions: bool, presenting: bool) -> str:
    """Words from which the style sheet knows where the charts go, and how much height is left."""
    beside, under = screen.beside and bool(screen.figures), "".join(screen.blocks)
    words = {
        "beside": beside,
        f"figures-{len(screen.figures)}": True,
        "actions": actions,
        "many-numbers": len(screen.stats) > 3,
        "table": "<table" in under and not beside,
        "long-table": "</i></td>" in under and not beside,
        "presenting": presenting,
    }
    return " ".join(word for word, applies in words.items() if applies)


def page_markup(site: Site, visit: Visit, screen: Screen, controls: Controls, failure: str) -> str:
    page, scenario = visit.page, visit.scenario
    view, stage, presenting = page.view(scenario), page.stage(scenario), scenario["present"] == "1"
    buttons = buttons_of(page, scenario)
    actions = _group(buttons, [key for key in buttons if key.startswith("action:")], "actions")
    own = Panel(view.label, [*view.rows, *(view.data_rows if stage >= Stage.DATA else ())])
    # On a phone the first panel shares the screen with the chart, so it is the one to work with.
    panels = [panel for panel in page.panels if panel.stage <= stage]
    leads = actions or any(field.name in controls.sliders for field in view.fields)
    panels.insert(0 if leads else 1, own)
    hidden = [*view.hides, *screen.hides]
    first, *rest = [m for panel in panels if (m := _panel(panel, hidden, controls, buttons))] or [
        ""
    ]
    return (
        f'<div id="page" data-layout="{_layout(screen, bool(actions), presenting)}"'
        f' data-view="{view.name}">{menu(site, page.name)}'
        f"{_head(page, presenting, buttons)}{_tabs(page, scenario, buttons)}"
        f"{_messages(scenario, failure, visit.notice, screen.lead)}"
        f'<div id="side"><div id="first">{first}</div><div id="rest">{"".join(rest)}</div></div>'
        f'<dl id="stats">{"".join(map(_stat, screen.stats))}</dl>'
        f'<div id="actions">{actions}</div><div id="notes">{"".join(screen.blocks)}</div></div>'
    )
