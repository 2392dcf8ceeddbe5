"""`uttt demo`, in a real browser at phone width."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="needs Chromium on PATH")
expect.set_options(timeout=30_000)


@contextmanager
def demo(*flags):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *flags]
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as process:
        try:
            url = next(
                found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line))
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
                page = browser.new_page(viewport={"width": 390, "height": 844})
                page.goto(url)
                yield page
        finally:
            process.terminate()
        assert process.wait() == 0


def tap(page, label, then):
    page.get_by_role("button", name=label, exact=True).first.click()
    expect(page.locator("#channel-message-list")).to_contain_text(then)


def test_two_people_play_in_the_channel(environment):
    with demo() as page:
        tap(page, "Accept", "(X), pick a board")
        tap(page, "5", "play on the centre board")
        tap(page, "3", "(O), play on the top-right board")
        page.get_by_label("Viewing as").select_option(label="Player 2")
        expect(page.get_by_role("button", name="Show me")).to_have_count(1)
        tap(page, "7", "(X), play on the bottom-left board")
        expect(page.get_by_alt_text("X must play on board 7")).to_have_js_property("naturalWidth", 720)
    assert list(Path().iterdir()) == []


def test_the_ai_answers_in_the_dm(environment):
    with demo("--dm") as page:
        tap(page, "5", "play on the centre board")
        tap(page, "1", "The AI played")
