"""The catalogue. Each page is a file, named as in links, that declares `PAGE`."""

from importlib import import_module

from core.screens.page import Page
from core.screens.site import Site

SECTIONS = {
    "": {
        "": "priorlab",
        "coin": "Coin",
        "die": "Die",
        "medical": "Medical test",
        "counts": "Counts",
        "measurement": "Measurement",
        "ab": "A/B test",
    },
    "Further": {
        "waiting": "Waiting times",
        "table": "Bayes table",
        "elicit": "From belief to prior",
        "objective": "Priors that say nothing",
        "mixture": "Mixtures",
        "coverage": "Coverage",
        "sampling": "Sampling",
    },
}


def load(name: str) -> Page:
    page: Page = import_module(f"{__name__}.{name or 'start'}").PAGE
    return page


SITE = Site(SECTIONS, load)
NAMES = SITE.names
