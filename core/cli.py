"""`priorlab` serves the dashboard; `priorlab export` prints or draws what a link shows."""

import argparse
import json
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from core import readers
from core.scenarios.fields import quoted
from core.scenarios.form import Scenario
from core.scenarios.intake import Taken
from core.scenarios.links import split_link
from core.screens import files
from core.screens.page import Page
from core.screens.screen import Unanswerable
from core.screens.site import NoSuchPage, Site

_ROW_OPTIONS = ("keep", "leave-out")


class _BadInput(ValueError):
    pass


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is no port from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="priorlab", description="Serve the dashboard.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole room")
    parser.add_argument("--port", type=_port, help="8501, or the next free one, unless given")
    commands = parser.add_subparsers(dest="command")
    about = "print one line of JSON for each link, or save the chart that a link shows"
    export = commands.add_parser("export", help=about, description=about)
    export.add_argument("links", nargs="+", metavar="LINK", help="such as 'coin?heads=7&flips=10'")
    export.add_argument("-o", "--output", type=Path, help=f"a file: {', '.join(files.KINDS)}")
    export.add_argument(
        "--data", type=Path, metavar="FILE", help="CSV, TSV, text, xlsx, xls or ods"
    )
    for name, help in readers.QUESTIONS.items():
        export.add_argument(f"--{name}", dest=name, help=help)
    for name in _ROW_OPTIONS:
        help = f"rows to {name.replace('-', ' ')}, by number, such as 9 or 2,5-7"
        export.add_argument(f"--{name}", dest=name, type=_rows, action="extend", help=help)
    return parser


def _rows(text: str) -> list[int]:
    spans = [re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", part.strip()) for part in text.split(",")]
    ends = [(int(span[1]), int(span[2] or span[1])) for span in spans if span]
    if len(ends) < len(spans) or not all(0 < first <= last for first, last in ends):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is no list of rows such as 9 or 2,5-7")
    return [row for first, last in ends for row in range(first, last + 1)]


def _answers(options: argparse.Namespace) -> readers.Answers:
    answers = {name: given for name in readers.QUESTIONS if (given := getattr(options, name))}
    for name in _ROW_OPTIONS:
        for row in getattr(options, name) or ():
            if answers.setdefault(f"row {row}", name) != name:
                raise _BadInput(f"Row {row} cannot be both kept and left out.")
    return answers


def _as_options(answers: readers.Answers) -> str:
    if rows := [name.removeprefix("row ") for name in answers if name.startswith("row ")]:
        return f"--{answers[f'row {rows[0]}']} {','.join(rows)}"
    return " ".join(f"--{name} {shlex.quote(answer)}" for name, answer in answers.items())


def _taken(page: Page, options: argparse.Namespace) -> Taken:
    if not page.reads:
        raise _BadInput(f"The page {page.name or 'start'} takes no data file.")
    with options.data.open("rb") as source:
        content = source.read(readers.MAX_BYTES + 1)
    try:
        return page.reads.read(content, _answers(options))
    except readers.Question as question:
        choices = (
            f"\n  {_as_options(question.answers[choice])}"
            + f"    {label}" * (label != choice or " " in choice)
            for choice, label in question.choices.items()
        )
        raise _BadInput(f"{question} Give one of:{''.join(choices)}") from None
    except readers.DataError as error:
        hint = f" To read the rest, give --leave-out {error.rows[0]}" if error.rows else ""
        raise _BadInput(f"{error}{hint}") from None


def _opened(link: str, options: argparse.Namespace, site: Site) -> tuple[Page, Scenario]:
    try:
        name, pairs = split_link(link)
    except ValueError as error:
        raise _BadInput(f"That is no link: {error}.") from None
    page = site.page(name)
    if options.data:
        taken = _taken(page, options)
        print(taken.understood, file=sys.stderr)
        replaced = {*taken.link, "data"}
        pairs = [pair for pair in pairs if pair[0] not in replaced] + list(taken.link.items())
    scenario = page.form.read(pairs)
    if scenario.faults:
        raise _BadInput(" ".join(problem.message for problem in scenario.faults))
    if not options.data:
        return page, scenario
    changes, remark = page.with_own_data(scenario)
    if changes:
        print(remark, file=sys.stderr)
        scenario = page.form.read(page.edit(scenario, changes).items())
    if changes := page.refit(scenario):
        offer = "&".join(f"{name}={text}" for name, text in changes.items())
        print(f"The link is on another scale than these data. Try {offer}", file=sys.stderr)
    return page, scenario


def _export(options: argparse.Namespace, site: Site) -> None:
    if not options.data and (
        stray := [n for n in (*readers.QUESTIONS, *_ROW_OPTIONS) if getattr(options, n)]
    ):
        raise _BadInput(f"--{stray[0]} goes with --data.")
    if options.output:
        kind = options.output.suffix.lower().lstrip(".")
        if kind not in files.KINDS:
            raise _BadInput(f"{quoted(options.output.name)} must end in {', '.join(files.KINDS)}.")
        if len(options.links) > 1:
            raise _BadInput("-o saves one chart: give one link.")
        page, scenario = _opened(options.links[0], options, site)
        options.output.write_bytes(files.file(page, scenario, kind))
        return
    lines = []
    for link in options.links:
        try:
            lines.append(json.dumps(files.report(*_opened(link, options, site))))
        except (_BadInput, NoSuchPage, Unanswerable) as error:
            raise _BadInput(f"{link[:200]}: {error}") from None
    print(*lines, sep="\n")


def _serve(app: Path, options: argparse.Namespace) -> None:
    from streamlit.web import cli

    port = ["--server.port", str(options.port)] if options.port else []
    cli.main(["run", str(app), "--server.address", options.host, *port], prog_name="priorlab")


def main(arguments: Sequence[str], app: Path, site: Site) -> int:
    """The exit status: 2 after bad input, in which case nothing goes to standard output."""
    options = _parser().parse_args(arguments)
    try:
        if options.command:
            _export(options, site)
        else:
            _serve(app, options)
    except (_BadInput, NoSuchPage, Unanswerable, readers.DataError, OSError) as error:
        print(f"priorlab: {error}", file=sys.stderr)
        return 2
    return 0
