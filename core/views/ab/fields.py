"""The settings of the page `ab`."""

from core.scenarios.fields import Number
from core.views.common.proportion import trial_fields

CONTROL, CONTROL_RULE = trial_fields(("control", "Control", 10), ("control_n", "of", 100))
TREATMENT, TREATMENT_RULE = trial_fields(("treatment", "Treatment", 15), ("treatment_n", "of", 100))
_HELP = "How many pairs of rates to draw."
DRAWS = Number("draws", "Draws", "100000", _HELP, low=100, high=500_000, whole=True)
