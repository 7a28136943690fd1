"""The settings of the page `medical`."""

from functools import partial

from core.bayes.distributions.base import Real
from core.scenarios.fields import ListOf, Number
from core.scenarios.stops import by_ratio, evenly

MAX_TESTS = 50
_SPELLINGS = {
    "pos": "pos",
    "positive": "pos",
    "+": "pos",
    "neg": "neg",
    "negative": "neg",
    "-": "neg",
}


def _result(text: str) -> str:
    if (word := text.strip().lower().replace("−", "-")) not in _SPELLINGS:
        raise ValueError("is neither pos nor neg")
    return _SPELLINGS[word]


_share = partial(Number[Real], high=1, percent=True)
_ACCURACIES = (*evenly(50, 99, 1, "%"), "99.5%", "99.8%", "99.9%")
_HELP = "The share of people like you who have the disease: the prior."
_RARITIES = by_ratio(0.001, 50, "%")
PREVALENCE = _share(
    "prevalence", "Prevalence", "1%", _HELP, low=1e-9, or_zero=True, stops=_RARITIES
)
_HELP = "The share of the ill who test positive."
SENSITIVITY = _share("sensitivity", "Sensitivity", "95%", _HELP, stops=_ACCURACIES)
_HELP = "The share of the healthy who test negative."
SPECIFICITY = _share("specificity", "Specificity", "95%", _HELP, stops=_ACCURACIES)
_HELP = "One person's results in order, each pos or neg."
RESULTS = ListOf[tuple[str, ...]](
    "results", "Results", "pos", _HELP, _result, least=0, most=MAX_TESTS
)
