"""One server on loopback, with a class of visitors at once, and then with 100 uploads in a row.

Every visitor is a Chromium profile of its own. Each upload has other counts, so a page that
showed someone else's data would fail.
"""

import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, expect

from benchmarks.common import as_csv, binormal, peak_gigabytes, report
from cutline.metrics import evaluate
from scripts.driving import chromium, server_process, settle

STUDENTS = 30
UPLOADERS = 5
UPLOADS = 100
FLOOD = 6
CEILING_GIGABYTES = 4.5
DEMOS = ("imbalanced", "housing", "ranking", "churn", "breast_cancer")
_PATIENCE = 300_000

File = tuple[Path, str]


def write_files(folder: Path) -> list[File]:
    """Files of a million rows, each with its number of false alarms at 0.5."""
    files = []
    for seed in range(UPLOADERS + 2):
        truth, scores = binormal(10**6, seed)
        path = folder / f"predictions-{seed}.csv"
        path.write_bytes(as_csv(truth, scores))
        files.append((path, str(evaluate(truth, scores).at(0.5).fp)))
    assert len({alarms for _, alarms in files}) == len(files)
    return files


def visit(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(_PATIENCE)
    page.goto(address)
    settle(page)
    return page


def send(page: Page, file: File) -> None:
    page.locator("input[type=file]").first.set_input_files(file[0])


def false_alarms(page: Page) -> str:
    return page.locator('[data-count="fp"]').text_content() or ""


def check(page: Page, alarms: str) -> None:
    expect(page.locator('[data-count="fp"]')).to_have_text(alarms, timeout=_PATIENCE)
    assert not page.locator('[data-testid="stException"], [data-testid$="ContentError"]').count()


def measure_class(browser: Browser, files: list[File]) -> None:
    """Everyone is connected; then the uploads start, and the students ask for a new threshold."""
    with server_process() as (address, process):
        demos = [demo for demo, _ in zip(cycle(DEMOS), range(STUDENTS))]
        wanted = {}
        for demo in DEMOS:
            with visit(browser, f"{address}/?demo={demo}&threshold=0.31337") as page:
                wanted[demo] = false_alarms(page)
        students = [visit(browser, f"{address}/?demo={demo}") for demo in demos]
        uploaders = [(visit(browser, address), file) for file in files[:UPLOADERS]]
        for page in students:
            page.get_by_label("Type a threshold").fill("0.31337")
        start = time.perf_counter()
        for page, file in uploaders:
            send(page, file)
        for page in students:
            page.keyboard.press("Enter")
        for page, (_, alarms) in uploaders:
            check(page, alarms)
        for page, demo in zip(students, demos, strict=True):
            check(page, wanted[demo])
        seconds, gigabytes = time.perf_counter() - start, peak_gigabytes(process)
        for page in (*students, *(page for page, _ in uploaders)):
            page.close()
    report(
        f"{STUDENTS} visitors on demos, {UPLOADERS} uploading 1,000,000 rows",
        f"all answered in {seconds:.0f} s, {gigabytes:.1f} GB",
        "no error, no mixing",
    )


def measure_ceiling(browser: Browser, files: list[File]) -> None:
    """Twelve visitors take turns and want more than the store holds. One more stays away."""
    with server_process() as (address, process):
        absent, *others = (visit(browser, address) for _ in range(13))
        send(absent, files[0])
        check(absent, files[0][1])
        peaks = []
        for _, page, file in zip(range(UPLOADS), cycle(others), cycle(files)):
            send(page, file)
            check(page, file[1])
            peaks.append(peak_gigabytes(process))
        absent.reload()
        expect(absent.get_by_text("Your file is no longer in memory")).to_be_visible(timeout=60_000)
    halfway, peak = np.take(peaks, [UPLOADS // 2, -1])
    report(
        f"{UPLOADS} uploads of 1,000,000 rows",
        f"{peak:.2f} GB at most, {halfway:.2f} GB halfway",
        f"under {CEILING_GIGABYTES} GB",
        met=peak < CEILING_GIGABYTES,
    )


def measure_flood(browser: Browser, folder: Path) -> None:
    """Files near the limit on uploads, all at once, while a student goes on with a demo."""
    truth, scores = binormal(17_000_000)
    path, alarms = folder / "large.csv", str(evaluate(truth, scores.round(6)).at(0.5).fp)
    path.write_bytes(as_csv(truth, scores.round(6)))
    with server_process() as (address, process):
        student, *senders = (visit(browser, address) for _ in range(FLOOD + 1))
        start, waits = time.perf_counter(), []
        for page in senders:
            send(page, (path, alarms))
        # An upload may have to make room for the next before its page is drawn.
        gone = "no longer in memory"
        while not all(false_alarms(p) == alarms or p.get_by_text(gone).count() for p in senders):
            assert time.perf_counter() - start < _PATIENCE / 1000
            asked = time.perf_counter()
            student.reload()
            settle(student)
            waits.append(time.perf_counter() - asked)
        seconds, peak = time.perf_counter() - start, peak_gigabytes(process)
    report(
        f"{FLOOD} uploads of {path.stat().st_size / 1e6:.0f} MB at once",
        f"{seconds:.0f} s, {peak:.2f} GB; a demo opens in {max(waits):.0f} s at worst",
        f"under {CEILING_GIGABYTES} GB",
        met=peak < CEILING_GIGABYTES,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        files = write_files(Path(folder))
        measure_class(browser, files)
        measure_ceiling(browser, files)
        measure_flood(browser, Path(folder))


if __name__ == "__main__":
    main()
