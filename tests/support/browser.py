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
PRESS_MS = 80


class DemoPage:
    """Acts as a visitor does: on what is on screen, without asking whether the page is ready for it."""

    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")
        self.messages = self.log.locator(".channel-message")

    def wait_until(self, condition):
        """Polled from here, since the page's security policy forbids `wait_for_function`."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.page.evaluate(condition):
            assert time.monotonic() < deadline, f"never true: {condition}"
            self.page.wait_for_timeout(100)

    def view_as(self, name):
        [viewer] = self.page.get_by_role("combobox", name="Viewing as").select_option(label=name)
        self.wait_until(f"simcordPreview.viewerId == '{viewer}'")

    def begin(self, command):
        self.page.get_by_role("textbox", name="Message").fill(f"/{command}")
        self.page.get_by_role("option", name=f"/{command} ").first.click()

    def run(self, command, **options):
        """Type a command, and its required options or else optional ones. A value that starts with @ is picked."""
        self.begin(command)
        for option, value in options.items():
            self.enter(option).fill(value.removeprefix("@"))
            if value.startswith("@"):
                self.suggestion(value[1:]).click()
        self.send()

    def enter(self, option):
        box = self.page.locator(f".command-option-input[data-option='{option}']")
        if not box.count():
            self.suggestion(option).click()
        return box

    def suggestion(self, start):
        return self.page.get_by_role("listbox").get_by_role("option", name=re.compile(f"^{start}")).first

    def send(self):
        self.page.get_by_role("button", name="Send").click()

    @property
    def form(self):
        return self.page.get_by_role("dialog")

    def pick_member(self, menu, name, within=None):
        (within or self.log).get_by_role("combobox", name=menu).click()
        self.page.get_by_role("listbox").get_by_role("option", name=name).click()
        self.page.get_by_role("button", name="Apply").click()

    def press(self, label, within=None):
        (within or self.log).get_by_role("button", name=label, exact=True).last.click(delay=PRESS_MS)

    def submit(self, text):
        self.form.get_by_role("textbox").fill(text)
        self.press("Submit", self.form)

    def expect_text(self, text):
        expect(self.log).to_contain_text(text)


@contextmanager
def demo_page(folder, *arguments, width=1280, height=800):
    """Runs `ladderkeep demo` as a process in `folder`, and checks that it stops cleanly."""
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = next(found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1:\S+", line)))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.set_default_timeout(PATIENCE_MS)
                expect.set_options(timeout=PATIENCE_MS)
                page.goto(url)
                demo = DemoPage(page)
                demo.wait_until("window.simcordPreview?.ready")
                yield demo
                browser.close()
        finally:
            process.terminate()
    assert process.returncode == 0
