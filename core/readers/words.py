"""What single cells and column names mean."""

import re
import unicodedata

from core.readers.results import Wanted

PADDING = " \t\r\n\u00a0\u202f\u2009\u3000\u200b\u200e\u200f\ufeff\"'“”‘’"
MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"})
_TELLING = 200
"""So many characters tell what a cell is. Normalising a very long one would be slow."""

TRUTHS = {
    **dict.fromkeys(["1", "yes", "y", "true", "t", "success", "converted"], 1),
    **dict.fromkeys(["0", "no", "n", "false", "f", "failure", "not converted"], 0),
}

_NUMBER = re.compile(r"(?!\d+\.\d\d?\.\d)[-+−–]?[.,]?\d[\d.,'’ ]*(e[-+−]?\d+)?")
# What may be a mistyped number: it starts like one, or has a letter that looks like a digit.
_DAMAGED = re.compile(
    r"(?!(19|20)\d\d \w)[~<>≈≤≥$€£(]? ?[-+−–]?[.,]?\d.*|[lio]\d+|[^\W\d]\d*[.,]\d+|#[a-z/0]+[!?]"
    r"|[-+]?inf(inity)?|[-–—?.]+|(about|approx\.?|ca\.?|over|under) ?\d.*"
    r"|none|zero|one|two|three|four|five|six|seven|eight|nine|ten"
)
_UNIT = r"(?:[%‰$€£¥]|°?[^\W\d²³]{1,6}(?:/[^\W\d²³]{1,4})?[²³]?|°)"
_WITH_UNIT = re.compile(rf"([$€£¥])\s?[-+−]?[\d.,'’ ]+|[-+−]?[\d.,'’ ]*\d\s?({_UNIT})")

# Headings never overrule the structure of a table. They settle what it leaves open.
IDENTIFIERS = re.compile(
    r"(.* )?(id|index|nr|no)|#|day|date|time|week|month|year|row(names?)?|sample|trial|subject"
    r"|name|visitor|user|unnamed 0"
)
FREQUENCIES = re.compile(r"counts?|n|freq|frequency|times|tally|total")
TRIALS = re.compile(
    r"((total|number of|num|n|unique) )?(visitors|users|trials|sessions|visits|participants"
    r"|patients|impressions|views|flips|tosses)|n|totals?|(sample )?size|exposed|sent"
)
FAILURES = re.compile(
    r"failures?|failed|misses|no|false|0|(is )?tails?"
    r"|(not|non|no|did not) ?(conver|success|click).*"
)
UNITS = re.compile(r"[(\[].*[)\]]|units?|[mkcµμn]?[gmlsv]|°[cf]|%|h|min|lbs?|oz|in|per \w+|:?-+:?")


def plain(cell: str) -> str:
    """The cell without padding, letter case or typographic variants."""
    return unicodedata.normalize("NFKC", cell.strip(PADDING)[:_TELLING]).casefold()


def name(cell: str) -> str:
    """A heading as lower-case words: `Visitor_ID` is `visitor id`."""
    return " ".join(re.findall(r"[^\W_]+|#", plain(cell)))


def is_missing(cell: str) -> bool:
    return plain(cell) in MISSING


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(plain(cell)) is not None


def is_damaged(cell: str) -> bool:
    return _DAMAGED.fullmatch(plain(cell)) is not None


def label(cell: str) -> str:
    """The cell as it is compared with other labels: `1.0` is `1`."""
    text = " ".join((plain(cell).removesuffix(":") or plain(cell)).split())
    return re.sub(r"^([01])[.,]0+(e[-+]?0+)?$|^([01])e[-+]?0+$", r"\1\3", text)


def unit_of(cell: str) -> str:
    """The `mg` of `5 mg`, or the `$` of `$5`."""
    found = _WITH_UNIT.fullmatch(cell.strip(PADDING)[:_TELLING])
    return (found[1] or found[2]) if found else ""


def pattern(cell: str) -> str:
    """What the cells of one column have in common: all are numbers, dates, short codes or words."""
    text = plain(cell)
    if not text or is_number(text):
        return "9" * bool(text)
    if any(map(str.isdigit, text)):
        return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))[:4]
    return "a" if len(text) <= 2 else "word"


def is_value(cell: str, wanted: Wanted) -> bool:
    """Whether the cell is a number, or a label whose meaning is known."""
    known = wanted.scale == "binary" and (label(cell) in TRUTHS or label(cell) in wanted.sides)
    return known or is_number(cell)
