"""A scenario as JSON, a figure or a CSV, for the Share dialog and the command line alike."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from core.charts import export, table
from core.charts.inks import Stage
from core.scenarios.fields import Link
from core.scenarios.form import Scenario
from core.screens.page import Page
from core.screens.screen import Unanswerable
from core.screens.site import Site
from core.text import at_rest, unmarked

KINDS = {**export.FORMATS, "csv": "text/csv"}


def available_kinds() -> list[str]:
    """Those that this computer can make."""
    return [*export.available_formats(), "csv"]


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def report(page: Page, scenario: Scenario) -> dict[str, Any]:
    """Ready for strict JSON: what does not exist is None."""
    return dict(_plain(page.report(page.posed(scenario))))


def file(page: Page, scenario: Scenario, kind: str) -> bytes:
    """What the open view shows, as one of `KINDS`; and nothing that it has yet to reveal."""
    screen, view = page.screen(page.posed(scenario)), page.view(scenario)
    if kind == "csv":
        revealed = screen.stage is Stage.POSTERIOR
        return table.as_csv(screen.figures, report(page, scenario) if revealed else {})
    if not screen.figures:
        raise Unanswerable("This view has no chart.")
    title = page.title if view is page.views[0] else f"{page.title}: {view.label}"
    caption = screen.caption or f"{unmarked(screen.lead)} {screen.headline}".strip()
    return export.picture(screen.figures, title, at_rest(caption), kind)


def file_of_link(site: Site, name: str, link: Link, kind: str) -> bytes:
    """The same, from what can be sent to another process."""
    page = site.page(name)
    return file(page, page.form.read(link.items()), kind)
