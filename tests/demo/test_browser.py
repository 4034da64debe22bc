import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, PATIENCE_MS, demo_page


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_report_switch_confirm_and_see_the_board_move(tmp_path):
    with demo_page(tmp_path) as demo:
        demo.run("match lobby")
        demo.pick_member("Who took place 1?", "Marten")
        demo.pick_member("Who took place 2?", "Otter")
        demo.expect_text("2 Otter")
        demo.press("Done")
        demo.expect_text("Marten won a lobby of 2")

        demo.view_as("Night Heron")
        demo.run("match report", opponent="@Marten", result="@win")
        demo.expect_text("Night Heron beat Marten")
        before, after = re.findall(r"Night Heron (\d+) → (\d+)", demo.log.inner_text())[-1]
        boards = demo.log.get_by_role("img", name=re.compile("^Leaderboard: Main"))
        assert f"Night Heron, {before}." in boards.last.get_attribute("alt")

        demo.view_as("Marten")
        demo.press("Confirm")
        demo.expect_text("By Marten.")
        expect(boards.last).to_have_attribute("alt", re.compile(f"Night Heron, {after}\\."), timeout=PATIENCE_MS)
    assert list(tmp_path.iterdir()) == []
