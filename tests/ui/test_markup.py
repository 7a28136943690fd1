"""Authors' words and users' stay text, with no care taken by whoever writes a view."""

from html.parser import HTMLParser

from core.charts.inks import Ink
from core.scenarios.fields import Choice, Number
from core.screens.blocks import caution, inked, note, table, working
from core.screens.page import Action, Page, Panel, View
from core.screens.screen import Screen, Stat
from core.text import raised
from tests.conftest import rendered

WORDS = """P(a<b) & "<script>' </div>"""


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def shown(words, link=()):
    blocks = [note(words), caution(words), table([words], [[words]]), working([(words, words)])]
    blocks.append(note(inked(Ink.PRIOR, f"θ{raised(words)}")))
    screen = Screen([Stat(words, words, words, aside=words)], blocks=blocks, lead=words)
    rows = [Number("x", words, "1", words), Choice("y", words, "a", words, {"a": words})]
    view = View("only", words, lambda _: screen, actions=lambda _: [Action(words, {}, words)])
    page = Page("", words, words, panels=[Panel(words, rows)], views=[view], report=dict)
    return Parsed(rendered(page, page.form.read(link))["markup"])


def test_no_text_becomes_a_tag():
    plain, hostile = shown("plain"), shown(WORDS)
    assert hostile.tags == plain.tags
    assert hostile.texts.count(WORDS) == plain.texts.count("plain") > 15
    assert "sup" in plain.tags


def test_a_link_cannot_bring_a_style_or_a_slot():
    marks = "\x0ebold\x0f\x02a\x1fb\x03"
    assert shown("plain", [("x", marks)]).tags == shown("plain", [("x", "many")]).tags
