"""The catalogue. Each page is a file, named as in links, that declares `PAGE`.

Until the router has run once, Streamlit answers a deep link by running the page's file in place
of app.py. That is why each file ends by calling the router.
"""

from importlib import import_module

from core.screens.page import Page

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
        "table": "Bayes table",
        "elicit": "From belief to prior",
        "objective": "Priors that say nothing",
        "mixture": "Mixtures",
        "coverage": "Coverage",
        "sampling": "Sampling",
    },
}
NAMES = [name for titles in SECTIONS.values() for name in titles]


def load(name: str) -> Page:
    page: Page = import_module(f"{__name__}.{name or 'start'}").PAGE
    return page
