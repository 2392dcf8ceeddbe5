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
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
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
    """Tap a button, wait for its effect, and return where the pad's last key is on the screen."""
    # A key's name is its emoji and then its digit.
    page.get_by_role("button", name=re.compile(rf"(^|\W){label}$")).first.click()
    expect(page.locator("#channel-message-list")).to_contain_text(then)
    return last_key(page)


def last_key(page):
    expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
    return page.get_by_role("button", name=re.compile(r"(^|\W)9$")).first.bounding_box()


def view_as(page, name):
    with page.expect_response("**/api/action"):
        page.get_by_label("Viewing as").select_option(label=name)
    expect(page.locator(".gallery-item > button")).to_be_enabled()
    return last_key(page)


def test_two_people_play_in_the_channel_and_the_pad_stays_in_one_place(environment):
    with demo() as page:
        place = tap(page, "Accept", "Player 1 to move")
        assert tap(page, "5", "Centre board") == place
        assert tap(page, "Back", "Pick any board") == place
        assert tap(page, "8", "Bottom-middle board") == place
        assert tap(page, "Draw", "Player 1 offers a draw") == place
        assert tap(page, "8", "Player 2 to move") == place
        assert tap(page, "1", "Player 2 to move") == place  # out of turn
        assert view_as(page, "Player 2") == place
        assert tap(page, "No draw", "Player 2 declined the draw") == place
        assert tap(page, "7", "Player 1 to move") == place
        expect(page.locator(".text-display img[alt=uttt_x]").first).to_have_js_property("naturalWidth", 128)
        expect(page.get_by_alt_text("X must play on board 7")).to_have_js_property("naturalWidth", 720)
    assert list(Path().iterdir()) == []


@pytest.mark.exhaustive
def test_the_dm_opens_on_the_whole_board_and_the_ai_answers(environment):
    with demo("--dm") as page:
        expect(page.locator(".gallery-item > button")).to_be_enabled()
        for part in (page.locator(".gallery-image"), page.get_by_role("button", name="Hint")):
            expect(part).to_be_in_viewport(ratio=0.99)
        place = last_key(page)
        assert tap(page, "5", "Centre board") == place
        assert tap(page, "1", "Move \u2060#3") == place


@pytest.mark.exhaustive
def test_the_list_of_lessons_opens_below_the_pad(environment):
    with demo("--dm") as page:
        for label, then in (
            ("Abort", "Never mind"),
            ("Abort", "Menu"),
            ("Menu", "Learn"),
            ("Learn", "Lesson 1"),
        ):
            page.get_by_role("button", name=label).last.click()
            expect(page.locator("#channel-message-list")).to_contain_text(then)
        page.get_by_role("combobox", name="Lessons done").click()
        page.get_by_role("option", name="The first move").click()
        expect(page.locator("#channel-message-list")).to_contain_text("Lesson 10")
