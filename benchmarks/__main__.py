"""Runs the benchmarks side by side with their baselines, and prints Markdown tables."""

import argparse
import asyncio
import subprocess
import sys

from benchmarks import commands, hall, sliders, stalling, views
from tests.harness import ROOT, chromium

PARTS = ("browser", "commands", "reading", "hall", "stalling")

parser = argparse.ArgumentParser(prog="bench", description=__doc__)
parser.add_argument("--only", choices=PARTS, action="append", help="all parts unless given")
chosen = parser.parse_args().only or PARTS

if "browser" in chosen:
    plain = asyncio.run(sliders.run())
    with chromium() as browser:
        views.run(browser, plain)
if "commands" in chosen:
    commands.run()
if "reading" in chosen:
    print("\n### Reading a million rows\n", flush=True)
    subprocess.run([sys.executable, ROOT / "benchmarks" / "reading.py"], check=True)
if "hall" in chosen:
    hall.run()
if "stalling" in chosen:
    stalling.run()
