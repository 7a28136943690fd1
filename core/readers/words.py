"""What single cells and column names mean."""

import re
import unicodedata

from .outcomes import Kind

PADDING = " \t\r\n\u00a0\u202f\u2009\u3000\u200b\u200e\u200f\ufeff\"'“”‘’"
MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"})
_TELLING = 200
"""So many characters tell what a cell is. Normalising a very long one would be slow."""

SIDES = {"h": 1, "head": 1, "heads": 1, "t": 0, "tail": 0, "tails": 0}
TRUTHS = {
    **dict.fromkeys(["1", "yes", "y", "true", "t", "success", "converted"], 1),
    **dict.fromkeys(["0", "no", "n", "false", "f", "failure", "not converted"], 0),
}

_NUMBER = re.compile(r"(?!\d+\.\d\d?\.\d)[-+−–]?[.,]?\d[\d.,'’ ]*(e[-+−]?\d+)?")
# A damaged observation, which must get a message and not pass for a heading.
_DAMAGED = re.compile(
    r"(?!(19|20)\d\d \w)[~<>≈≤≥$€£(]? ?[-+−–]?[.,]?\d.*|#[a-z/0]+[!?]|[-+]?inf(inity)?|[-–—?.]+"
    r"|(about|approx\.?|ca\.?|over|under) ?\d.*"
    r"|none|zero|one|two|three|four|five|six|seven|eight|nine|ten"
)

_TOTALS = "total|sum|mean|average|avg|median|overall|gesamt|insgesamt|mittelwert|somme"
_STATISTICS = "all|sd|std|stdev|std dev|standard deviation|variance"
SUMMARY_WORDS = f"{_TOTALS}|{_STATISTICS}"
BARE_SUMMARY = rf"^\W*((grand|sub)[ -]?)?(({_TOTALS})(s|me|e)?|{_STATISTICS})\W*$"
SUMMARY = rf"{BARE_SUMMARY}|^\W*({_TOTALS})s?\b|\btotal\W*$"

IDENTIFIERS = re.compile(
    r"(.* )?(id|index|nr|no)|#|day|date|time|week|month|year|row|sample|trial|subject|name"
    r"|visitor|user|unnamed 0"
)
OBSERVATIONS = re.compile(
    r"(flip|toss|roll|face|count|value|result|outcome|measurement|observation|call|event|weight"
    r"|height|length|score)(e?s)?|coin|die|data|x"
)
FREQUENCIES = re.compile(r"counts?|n|freq|frequency|times|tally|total")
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
    """The cell as a key of SIDES or TRUTHS, if it is one: `1.0` is `1`."""
    text = plain(cell).removesuffix(":") or plain(cell)
    return re.sub(r"^([01])[.,]0+(e[-+]?0+)?$|^([01])e[-+]?0+$", r"\1\3", text)


def is_binary(cell: str) -> bool:
    return label(cell) in SIDES or label(cell) in TRUTHS


def is_value(cell: str, kind: Kind) -> bool:
    """Whether the cell looks like data of this kind rather than a heading."""
    if kind in ("coin", "ab") and is_binary(cell):
        return True
    return is_number(cell)
