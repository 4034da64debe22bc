"""One visit to the demo, since starting it takes most of the time."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from bot.demo.stage import PLAYERS
from tests.support.browser import CHROMIUM, demo_page

DRAWS_IN_WHITE = """async (sign) => {
  const pen = new OffscreenCanvas(60, 60).getContext("2d");
  pen.font = `50px ${getComputedStyle(document.querySelector(".channel-message")).fontFamily}`;
  await document.fonts.load(pen.font, sign);
  pen.fillStyle = "white";
  pen.fillText(sign, 0, 50);
  const pixels = new Uint32Array(pen.getImageData(0, 0, 60, 60).data.buffer);
  return pixels.filter((pixel) => pixel === 0xffffffff).length > 100;
}"""


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_a_visit(tmp_path):
    with demo_page(tmp_path) as demo:
        board = demo.log.get_by_role("img", name=re.compile("^Leaderboard: Main")).last
        confirm_below_the_club_panel(demo)
        play_a_drafted_5v5_alone(demo)
        report_from_the_panel_and_mend_a_slip(demo)
        report_switch_confirm_and_see_the_board_move(demo, board)
        see_suggestions_and_send_while_more_are_fetched(demo)
        read_mentions_suits_and_countdowns(demo)
        see_the_moderators_commands_only_as_the_moderator(demo)
        run_a_poker_night_alone(demo)
        run_a_lobby_alone(demo)
    assert list(tmp_path.iterdir()) == []


def confirm_below_the_club_panel(demo):
    expect(demo.log.get_by_text("Club panel", exact=True)).to_be_in_viewport(ratio=1)
    expect(demo.log.get_by_role("button", name="Confirm").last).to_be_in_viewport(ratio=1)
    demo.press("Confirm")
    demo.expect_text("By Otter.")
    expect(demo.log.get_by_text("By Otter.")).to_be_in_viewport()


def play_a_drafted_5v5_alone(demo):
    """As far as the visitor's first pick, after which it is called off."""
    demo.log.get_by_role("link", name="join a drafted 5v5").click()
    panel = demo.messages.filter(has_text="Queue: Arena")
    expect(panel).to_be_in_viewport()
    demo.press("Join", panel)
    demo.expect_text("✅ Marten")
    demo.press("Ready")
    demo.log.get_by_role("combobox", name="Otter picks").click()
    demo.page.get_by_role("listbox").get_by_role("option").first.click()
    expect(demo.log).to_contain_text(re.compile(r"team [2-4]/5\W*Otter"))
    demo.view_as("Keeper (moderator)")
    demo.press("Call off", demo.messages.filter(has_text="Draft: Arena"))
    expect(demo.log).not_to_contain_text("Draft: Arena")
    demo.view_as("Otter")


def report_from_the_panel_and_mend_a_slip(demo):
    demo.press("Report")
    demo.pick_member("Opponent", "Badger", demo.form)
    demo.form.get_by_role("radio", name="I won").check()
    demo.form.get_by_role("textbox", name="Score").fill("1-3")
    demo.press("Submit", demo.form)
    demo.press("Back to the form")
    demo.form.get_by_role("textbox", name="Score").fill("3-1")
    demo.press("Submit", demo.form)
    demo.expect_text("Otter beat Badger · 3–1")


def report_switch_confirm_and_see_the_board_move(demo, board):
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
    assert f"Night Heron, {before}." in board.get_attribute("alt")

    demo.view_as("Marten")
    expect(demo.messages.last).to_be_in_viewport()
    demo.press("Confirm")
    demo.expect_text("By Marten.")
    expect(board).to_have_attribute("alt", re.compile(f"Night Heron, {after}\\."))


def see_suggestions_and_send_while_more_are_fetched(demo):
    demo.begin("league preview")
    box = demo.enter("formula")
    expect(demo.suggestion("Dr Neau")).to_be_visible()

    delayed = []
    demo.page.route("**/api/action", lambda request: delayed.append(request), times=1)
    box.fill("77 / f")
    while not delayed:
        demo.page.wait_for_timeout(100)
    demo.send()
    delayed[0].continue_()
    expect(demo.messages.last).to_contain_text("77 / f")


def read_mentions_suits_and_countdowns(demo):
    demo.view_as("Keeper (moderator)")
    demo.run("roles list")
    demo.expect_text("@Champion")
    assert all(demo.page.evaluate(DRAWS_IN_WHITE, sign) for sign in "♠♣")
    demo.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=3))
    demo.expect_text("last changed 3 days ago")


def see_the_moderators_commands_only_as_the_moderator(demo):
    for viewer, shown in [("Keeper (moderator)", 1), ("Otter", 0)]:
        demo.view_as(viewer)
        box = demo.page.get_by_role("textbox", name="Message")
        box.fill("/rules")
        expect(demo.page.get_by_role("option", name="/rules ").first).to_be_visible()
        expect(demo.page.get_by_role("option", name="/ladder rules ")).to_have_count(shown)
        box.fill("")


def run_a_lobby_alone(demo):
    demo.view_as("Otter")
    demo.press("Join", demo.messages.filter(has_text="Queue: Auto Chess"))
    check = demo.messages.filter(has_text="Ready check: Auto Chess")
    # The draft took some of those who were waiting here, so others fill their places.
    expect(check).to_be_visible()
    others = [name for name in PLAYERS[1:] if name in check.inner_text()]
    demo.press("Ready", check)
    for place, name in zip(range(8, 1, -1), others, strict=True):
        demo.expect_text(f"to finish in place {place}")
        demo.view_as(name)
        demo.press("I'm out")
    demo.expect_text("Is this the order?")
    demo.press("Play again")
    demo.expect_text("Otter won a lobby of 8")


def run_a_poker_night_alone(demo):
    def pick(menu, *names, several=True):
        demo.log.get_by_role("combobox", name=menu).click()
        for name in names:
            demo.suggestion(name).click()
        if several:
            demo.press("Apply", demo.page)

    demo.view_as("Keeper (moderator)")
    demo.run("league-admin open")
    demo.press("Add players")
    pick("Tick the regulars", "Badger", "Marten", "Otter")
    demo.expect_text("Added: Badger, Marten, and Otter")
    demo.press("Done")
    demo.expect_text("here or on the card")
    for name in ("Badger", "Marten"):
        demo.press("Out")
        pick("Who is out?", name, several=False)
        pick("Knocked out by whom?", "Otter", several=name == "Badger")
        demo.expect_text(f"✅ Out: {name} · knocked out by Otter")
    demo.press("Close the night")
    demo.press("Save")
    demo.expect_text("This night is recorded as event")
