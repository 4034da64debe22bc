"""Drives the demo's page in a real Chromium."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PATIENCE_MS = 60_000


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")

    def wait_until_idle(self, condition="true"):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.page.evaluate(f"window.simcordPreview?.ready && {condition}"):
            assert time.monotonic() < deadline, "the page stayed busy"
            self.page.wait_for_timeout(100)

    def view_as(self, name):
        self.wait_until_idle()
        [viewer] = self.page.get_by_role("combobox", name="Viewing as").select_option(label=name)
        self.wait_until_idle(f"simcordPreview.viewerId == '{viewer}'")

    def run(self, command, **required):
        """Type a command and its required options. A value that starts with @ is picked from the list."""
        page = self.page
        self.wait_until_idle()
        page.get_by_role("textbox", name="Message").fill(f"/{command}")
        page.get_by_role("option", name=f"/{command} ").first.click()
        for option, value in required.items():
            page.get_by_label(f"{option}, required").fill(value.removeprefix("@"))
            if value.startswith("@"):
                page.get_by_role("listbox").get_by_role("option", name=re.compile(f"^{value[1:]}")).first.click()
        page.get_by_role("button", name="Send").click()

    def pick_member(self, menu, name):
        self.wait_until_idle()
        self.log.get_by_role("combobox", name=menu).click()
        self.page.get_by_role("listbox").get_by_role("option", name=name).click()
        self.page.get_by_role("button", name="Apply").click()

    def press(self, label):
        self.wait_until_idle()
        self.log.get_by_role("button", name=label, exact=True).last.click()

    def expect_text(self, text):
        expect(self.log).to_contain_text(text, timeout=PATIENCE_MS)


@contextmanager
def demo_page(folder, *arguments, width=1200, height=1000):
    """Runs `ladderkeep demo` as a process in `folder`, and checks that it stops cleanly."""
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = next(found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1:\S+", line)))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.set_default_timeout(PATIENCE_MS)
                page.goto(url)
                yield DemoPage(page)
                browser.close()
        finally:
            process.terminate()
    assert process.returncode == 0
