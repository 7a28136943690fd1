"""Every button of a page, by the key that the browser sends back when it is pressed."""

from ..charts.inks import Stage
from ..scenarios.form import Scenario
from ..screens.page import Action, Page


def buttons(page: Page, scenario: Scenario) -> dict[str, Action]:
    view, stage = page.view(scenario), Stage[scenario["reveal"].upper()]
    later, earlier = Stage(min(stage + 1, max(Stage))), Stage(max(stage - 1, 0))
    settings = page.form.fields.keys() - {"view", "present", "reveal"}
    presets = [preset for panel in page.panels for preset in panel.presets]
    return {
        **{f"view:{v.name}": Action(v.label, {"view": v.name}) for v in page.views},
        **{f"preset:{preset.label}": preset for preset in presets},
        **{f"action:{action.label}": action for action in view.actions(scenario)},
        "reset": Action("Reset", dict.fromkeys(settings), "Back to this page's opening values."),
        "present": Action(
            "Present",
            {"present": "1", "reveal": "prior"},
            "Large type for a projector. A clicker reveals prior, data and posterior in turn.",
        ),
        "back": Action("Back", {"reveal": earlier.name.lower()}),
        "next": Action("Next", {"reveal": later.name.lower()}, primary=later > stage),
        "leave": Action("Leave", {"present": None, "reveal": None}),
    }
