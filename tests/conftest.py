"""What a link shows and exports, without a browser."""

import json
import re
import sys

import pytest

import launcher
import pages
from core.scenarios.links import split_link
from core.ui.render import render
from core.ui.visit import Visit
from tests.printed import without_tags


def header_of(packet):
    return json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])


def rendered(page, scenario):
    """The header of the packet that shows a scenario."""
    return header_of(render(pages.SITE, Visit(page, "", scenario)))


@pytest.fixture
def opened():
    """The page and scenario of a link."""

    def opened(link):
        name, pairs = split_link(link)
        page = pages.load(name)
        return page, page.form.read(pairs)

    return opened


@pytest.fixture
def shown(opened):
    """A link's page as plain text: messages, headline numbers, notes and chart labels."""

    def shown(link):
        header = rendered(*opened(link))
        markup = re.sub(r'<small.*?</small>|<nav id="menu".*?</nav>', "", header["markup"])
        words = [frames.split("\t") for frames in header["words"]]
        labels = [
            "".join(words[part][0] if isinstance(part, int) else part for part in mark["text"])
            if "text" in mark
            else " ".join(mark["texts"])
            for figure in header["figures"]
            for mark in figure["marks"]
        ]
        markup = re.sub(r'<p class="absent".*?</p>', "", markup)
        text = without_tags(re.sub(r"</(dt|dd|p|td|th|div|button|label)>", " ", markup))
        return " ".join(" ".join([text, *labels]).split())

    return shown


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `priorlab` in this process: its exit status, output and messages."""

    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["priorlab", *map(str, arguments)])
        monkeypatch.setattr("sys.path", list(sys.path))
        status = launcher.main()
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def exported(command):
    def exported(link, *options):
        status, output, messages = command("export", link, *options)
        assert status == 0, messages
        return json.loads(output, parse_constant=pytest.fail)

    return exported
