"""Every button of a page, by the key that the browser sends back when it is pressed."""

from core.charts.inks import Stage
from core.scenarios.form import Scenario
from core.screens.page import REVEAL, Action, Changes, Page


def _in_stages(scenario: Scenario) -> tuple[Changes, Changes]:
    stage = Stage[scenario[REVEAL].upper()]
    earlier, later = Stage(max(stage - 1, 0)), Stage(min(stage + 1, max(Stage)))
    return {"reveal": earlier.name.lower()}, {"reveal": later.name.lower()} if later > stage else {}


def buttons(page: Page, scenario: Scenario) -> dict[str, Action]:
    view = page.view(scenario)
    settings = page.form.fields.keys() - {"view", "present", "reveal"}
    presets = [preset for panel in page.shown_panels(scenario) for preset in panel.presets]
    # Until the last stage, what an action does could not be seen.
    actions = view.actions(scenario) if page.stage(scenario) is Stage.POSTERIOR else ()
    usual = {
        **{f"view:{v.name}": Action(v.label, {"view": v.name}) for v in page.views},
        **{f"preset:{preset.label}": preset for preset in presets},
        **{f"action:{action.label}": action for action in actions},
    }
    if page.presents(scenario):
        back, onward = (view.clicker or _in_stages)(scenario)
        return usual | {
            "back": Action("Back", back),
            "next": Action("Next", onward, primary=bool(onward)),
            "leave": Action("Leave", {"present": None, "reveal": None}, once=True),
        }
    help = "Large type for a projector. A clicker reveals prior, data and posterior in turn."
    return usual | {
        "reset": Action("Reset", dict.fromkeys(settings), "Back to this page's opening values."),
        "present": Action("Present", {"present": "1", "reveal": "prior"}, help, once=True),
    }
