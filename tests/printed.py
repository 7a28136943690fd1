"""Reads the words and numbers of a screen, so that a test can treat them as claims."""

import html
import re
import subprocess
from contextlib import redirect_stdout
from decimal import Decimal
from io import StringIO

from core.text import unmarked


def without_tags(markup):
    return html.unescape(re.sub("</?[a-z][^>]*>", "", markup.replace("<sup>", "^")))


def said(screen):
    """The notes, cautions in force and tables, as plain text."""
    blocks = [block for block in screen.blocks if 'class="absent"' not in block]
    return " ".join(without_tags(re.sub("</(p|td|th|dt|dd)>", " ", "".join(blocks))).split())


def cells(screen):
    """The rows of the screen's table, without its head."""
    [body] = re.findall("<tbody>(.*)</tbody>", "".join(screen.blocks))
    rows = re.findall("<tr>(.*?)</tr>", body)
    return [[without_tags(cell) for cell in re.findall("<t[hd].*?>(.*?)</t[hd]>", r)] for r in rows]


def headline(screen, start):
    """The first headline number whose label starts so."""
    return next(stat for stat in screen.stats if stat.label.startswith(start))


def agrees(text, truth):
    """Whether a printed number is `truth` to its last digit, or a printed bound holds."""
    text = unmarked(text).replace("−", "-").replace(",", "").replace(" × 10^", "e")
    sign, digits, percent = re.fullmatch(r"([<>]?) ?(\S+?)(%?)", text).groups()
    value, truth = Decimal(digits), float(truth) * (100 if percent else 1)
    if sign:
        return truth <= float(value) if sign == "<" else truth >= float(value)
    # A bare 0 or 1 claims to be exact, and a bare 0.5 has dropped its trailing zeros.
    step = 0 if text in ("0", "1") else 10.0 ** value.as_tuple().exponent
    return abs(float(value) - truth) <= 0.5001 * step + 1e-12 * abs(truth)


def agree(texts, truths):
    return all(agrees(text, truth) for text, truth in zip(texts, truths, strict=True))


def ends(region):
    """Of each piece of a printed interval or region."""
    return re.split(" to | and ", region)


def output_of(code, language):
    """The numbers that a page's shared code prints."""
    if language == "python":
        with redirect_stdout(StringIO()) as output:
            exec(code.python, {})
        printed = output.getvalue()
    else:
        run = subprocess.run(["Rscript", "-"], input=code.r, capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (0, "")
        printed = run.stdout
    return [float(found) for found in re.findall(r"(?<= )-?\d[\d.e+-]*", printed)]
