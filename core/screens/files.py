"""A scenario as JSON, a figure or a CSV, for the Share dialog and the command line alike."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..charts import export
from ..scenarios.form import Scenario
from ..text import at_rest
from .page import Page
from .screen import Unanswerable

KINDS = {**export.FORMATS, "csv": "text/csv"}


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
    return dict(_plain(page.report(scenario)))


def file(page: Page, scenario: Scenario, kind: str) -> bytes:
    """What the open view shows, as one of `KINDS`."""
    screen, view = page.screen(scenario), page.view(scenario)
    if kind == "csv":
        return export.numbers(screen.figures, report(page, scenario))
    if not screen.figures:
        raise Unanswerable("This view has no chart.")
    title = page.title if view is page.views[0] else f"{page.title}: {view.label}"
    return export.picture(screen.figures, title, at_rest(screen.caption or screen.headline), kind)
