#!/usr/bin/env python3
"""Times `scan` with and without --report, and opens the report in Chromium.

Usage: report.py CLASS_FOLDER [RUNS]
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from timing import timed

_DRAW = """address => {
    const start = performance.now();
    history.replaceState(null, "", address);
    show();
    document.body.offsetHeight;
    return performance.now() - start;
}"""


def seconds(command: list[str]) -> tuple[float, float]:
    return timed(subprocess.run, command, check=True, capture_output=True)[1:]


def time_views(report: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(report.as_uri())
        print(f"opens in {time.perf_counter() - start:.2f} s, with {page.evaluate('cases().length'):,} cases")
        for address in ["#cases", "#groups", "#people", *page.evaluate("cases().slice(0, 3).map(p => caseAddress(p))")]:
            print(f"{address} draws in {page.evaluate(_DRAW, address):.0f} ms")


def main(folder: str, runs: str = "5") -> None:
    scan = [str(Path(sys.executable).with_name("plagindex")), "scan", folder]
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.html")
        times = [(seconds(scan), seconds([*scan, "--report", str(report)])) for _ in range(int(runs))]
        for clock, name in enumerate(("wall", "CPU")):
            alone, reported = (median(run[kind][clock] for run in times) for kind in (0, 1))
            print(f"{name}: scan {alone:.2f} s, with --report {reported:.2f} s, {reported / alone - 1:+.0%}")
        print(f"size {report.stat().st_size / 1e6:.1f} MB")
        time_views(report)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
