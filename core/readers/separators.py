"""What separates the values of a text, where a comma or a space may also be part of a number."""

import re
from collections import Counter

from core.readers import words
from core.readers.notation import (
    NUMBER,
    ask_meaning,
    bare,
    inner_meanings,
    is_padded,
    meanings_in_line,
)
from core.readers.outcomes import Answers
from core.readers.results import Wanted

ONE_COLUMN = "\x1f"
SPACES = " "
COMMAS_OR_SPACES = ",? ?"
COMMAS_WITH_SPACES = ", "
# The separators that are more than one character, as patterns.
GAPS = {
    SPACES: r"[ \t]+",
    COMMAS_OR_SPACES: r" *, *|[ \t]+",
    COMMAS_WITH_SPACES: r" *,[ \t]+|,(?![^\r\n])|[ \t]+",
}

_NUMERIC = re.compile(r"(?=.*\d)[-+−–\d.,;|'’\seE]+")
_LABELS = {*words.TRUTHS, "h", "head", "heads", "tail", "tails"}


def find_separator(lines: list[str], wanted: Wanted, answers: Answers) -> str:
    """The separator of these first lines of a text."""
    lines = [re.sub(r'"[^"]*"', "_", line[:10_000]) for line in lines if not line.startswith("#")]
    lines = [line for line in lines if line.strip(",; \t")]
    numeric = [line for line in lines if _is_numeric(line)]
    marks = [mark for mark in "\t;|," if any(mark in line.strip() for line in lines)]
    for mark in marks:
        if mark != "," and any(mark in line.strip() for line in numeric):
            return mark

    best = max(marks, key=lambda mark: _regularity(lines, mark), default="")
    lines = [line.strip() for line in lines]
    numeric = [line.strip() for line in numeric]
    first = next((line for line in numeric if "," in line), numeric[0]) if numeric else None
    above = lines[: lines.index(first)] if first else []
    heading = next((line for line in reversed(above) if not _is_numeric(line)), "")
    if best == "," and any("," in line for line in numeric):
        if _commas_separate(numeric, heading, wanted, answers):
            parts = [part.strip() for part in numeric[0].split(",")]
            loose = _is_loose_list(numeric, heading) and _spaces_separate(parts, parts, "", answers)
            return COMMAS_OR_SPACES if loose else ","
        if any(", " in line or line.endswith(",") for line in numeric):
            return COMMAS_WITH_SPACES
    elif best and (_is_table_of if numeric else _splits_most)(lines, best):
        return best
    tokens = lines[-1].split() if lines else []
    if wanted.scale != "binary" and lines[1:] and all(map(words.unit_of, lines[1:])):
        return ONE_COLUMN  # `5 mg`
    if wanted.scale == "binary" and len(set(tokens)) <= 2 < len(tokens):
        return SPACES  # `Left Right Left`
    return SPACES if _spaces_separate(lines, numeric, heading, answers) else ONE_COLUMN


def _is_numeric(line: str) -> bool:
    return _NUMERIC.fullmatch(re.sub(r"(?i)\b(na|nan|n/a)\b", "", line)) is not None


def _regularity(lines: list[str], mark: str) -> int:
    """How many lines agree on the number of these marks."""
    return max(Counter(line.count(mark) for line in lines if mark in line).values())


def _splits_most(lines: list[str], mark: str) -> bool:
    rows = lines[1:] or lines
    # Under "name weight", the commas of "A 1,5" are decimal marks.
    if mark not in lines[0] and all(re.fullmatch(r"[^,]*[^,\s] +-?\d+(,\d+)?", x) for x in rows):
        return False
    return 2 * sum(mark in line for line in rows) >= len(rows)


def _is_table_of(lines: list[str], mark: str) -> bool:
    """Whether the mark splits rows of data, and is not merely punctuation in a title."""
    split = [line for line in lines if mark in line]
    has_data = any(_is_datum(cell) for line in split for cell in line.split(mark) if cell.strip())
    return has_data and (len(split) > 1 or split[0] != lines[0])


def _is_loose_list(numeric: list[str], heading: str) -> bool:
    return "," not in heading and len(numeric) == 1 and bool(re.search(r"\d +\d", numeric[0]))


def _commas_separate(numeric: list[str], heading: str, wanted: Wanted, answers: Answers) -> bool:
    # "weight, kg" over "3,5" may be one heading; "day,calls" is two.
    if re.search(r",(\S|$)", heading) or ("," in heading and any(", " in x for x in numeric)):
        return True
    tokens = [t for line in numeric for t in re.split(r",? +|,$", line) if "," in t]
    tokens = [token.strip(words.PADDING) for token in tokens]
    meanings = inner_meanings(tokens)
    few_values = wanted.scale == "binary" or wanted.within
    is_list = not few_values and not heading and len(numeric) == 1
    if is_list and is_padded(tokens):
        return False  # so `1,000,2,000` gets a message, rather than being 1, 0, 2 and 0
    if not tokens or not meanings or wanted.grouped:
        return True
    if heading and "," not in heading and len(numeric) > 1:
        return False
    if is_padded(tokens):
        return False
    if wanted.scale != "real" and not all(re.search(r",0+$", token) for token in tokens):
        meanings = [meaning for meaning in meanings if meaning != "decimal"]
    if few_values or not meanings:
        return True

    if len(numeric) == 1:
        meanings = meanings_in_line(numeric[0], tokens, meanings)
    else:
        text = "\n".join(numeric)
        spaced = re.search(r"\d +[-+−]?\d", text) and ", " not in text
        if spaced or any("," not in line for line in numeric):
            return False
        meanings.append("separator")
    return ask_meaning(answers, "comma", tokens[0], meanings) == "separator"


def _spaces_separate(lines: list[str], numeric: list[str], heading: str, answers: Answers) -> bool:
    spaced = [line for line in numeric if " " in line]
    if not spaced:
        data = [line for line in lines if any(map(_is_datum, line.split()))]
        return 2 * sum(" " in line for line in data) > len(data)
    if not all(any(bare(line, mark) for mark in NUMBER) for line in spaced):
        return True
    if len(numeric) == 1 and not re.search(r" 0\d\d", spaced[0]):
        return True
    if heading and " " not in heading:
        return False
    return ask_meaning(answers, "space", spaced[0], ("thousands", "separator")) == "separator"


def _is_datum(token: str) -> bool:
    return words.is_number(token) or words.is_missing(token) or words.label(token) in _LABELS
