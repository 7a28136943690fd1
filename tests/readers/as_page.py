"""Reading as a page does."""

from typing import NamedTuple

import pages
from core.readers import NO_ANSWERS


class Reading(NamedTuple):
    link: dict
    understood: str
    values: tuple | None


def read(source, page, answers=NO_ANSWERS):
    link, understood, sample = pages.load(page).reads.read(source, answers)
    return Reading(link, understood, sample.written and tuple(x for _, x in sample.written))
