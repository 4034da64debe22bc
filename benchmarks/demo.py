"""Uses the demo in Chromium while its live board refreshes, and checks on the page that each action took effect."""

import argparse
import multiprocessing
import re
import sys
import time
from collections import Counter
from functools import partial
from itertools import count, cycle, islice, permutations
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, expect

from bot.demo.stage import PLAYERS
from tests.support.browser import PRESS_MS, demo_page

LONGEST_PAUSE_MS = 300
# A refresh that an action overtakes is never shown, so this counts too few.
COUNT_REFRESHES = """
    let counted;
    setInterval(() => {
      const { publication, publishedRevision } = window.simcordPreview ?? {};
      if (publication?.reason !== "refresh" || publishedRevision === counted) return;
      counted = publishedRevision;
      sessionStorage.refreshes = Number(sessionStorage.refreshes ?? 0) + 1;
    }, 250);
"""


def visit(demo, winner, loser, number):
    """One player reports and looks around, and the other answers. Yields each action, as its kind and a function."""
    page, newest = demo.page, demo.messages.last
    dialog = page.get_by_role("dialog")

    def command(name, shows, **options):
        before = int(newest.get_attribute("data-message-id"))
        demo.run(name, **options)
        demo.wait_until(f"simcordPreview.projectedMessageIds.some((id) => BigInt(id) > {before}n)")
        expect(shows.first).to_be_visible()

    def click(label, within, shows):
        demo.press(label, within)
        expect(shows.first).to_be_visible()

    def choose(label, shows):
        newest.get_by_role("combobox").click(delay=PRESS_MS)
        demo.suggestion(label).click(delay=PRESS_MS)
        expect(shows).to_be_visible()

    def form(text, shows):
        demo.submit(text)
        expect(dialog).to_be_hidden()
        expect(shows.first).to_be_visible()

    # The score tells this report from any earlier one.
    score = f"{number}–0"
    card = demo.messages.filter(has_text=f"{winner} beat {loser} · {score}")
    yield "switch", partial(demo.view_as, winner)
    yield "command", partial(report, demo, loser, score, card)
    if number % 2:
        preview = partial(newest.get_by_text, exact=True)
        first, second = f"p - f + {number}", f"{number} / f"
        yield "command", partial(command, "league preview", preview(first), formula=first)
        yield "click", partial(click, "Edit the formula", newest, dialog)
        yield "form", partial(form, second, preview(second))
        yield "menu", partial(choose, "6 players", newest.get_by_role("img", name=re.compile(r"\b6 players")))
    yield "switch", partial(demo.view_as, loser)
    if number % 4:
        yield "click", partial(click, "Confirm", card, card.get_by_text(f"By {loser}."))
    else:
        yield "click", partial(click, "Dispute", card, dialog)
        yield "form", partial(form, f"Reason {number}", card.get_by_text(f"Reason {number}"))
    if number % 2 == 0:
        yield "command", partial(command, "leaderboard", newest.get_by_role("img", name=re.compile("page 1 of")))
        yield "click", partial(click, "Next ▶", newest, newest.get_by_role("img", name=re.compile("page 2 of")))


def report(demo, loser, score, card):
    demo.begin("match report")
    for option, value in (("opponent", loser), ("result", "win")):
        demo.enter(option).fill(value)
        demo.suggestion(value).click()
    demo.page.locator(".command-ghost").click()
    demo.enter("score").fill(score)
    demo.send()
    expect(card).to_be_visible()


def perform(demo, actions):
    """Counts the actions by kind, and the faults. After a fault the page is reloaded, and the next visit begins."""
    random, done, faults = Random(1), Counter(), Counter()
    pairs = list(permutations(PLAYERS, 2))
    random.shuffle(pairs)
    for number, (winner, loser) in zip(count(1), cycle(pairs)):
        for kind, act in islice(visit(demo, winner, loser, number), actions - done.total()):
            demo.page.wait_for_timeout(random.uniform(0, LONGEST_PAUSE_MS))
            done[kind] += 1
            if done.total() % 50 == 0:
                print(f"{done.total()}…", file=sys.stderr)
            try:
                act()
            except (AssertionError, Error) as error:
                faults[fault := diagnose(demo.page)] += 1
                print(f"Action {done.total()}, a {kind}: {fault}. {str(error)[:300]}", flush=True)
                demo.page.reload()
                demo.wait_until("window.simcordPreview?.ready")
                break
        if done.total() == actions:
            break
    return done, faults


def diagnose(page):
    state = page.evaluate("simcordPreview")
    if state["transport"]["uncertainRequestId"]:
        return "locked"
    refusals = [each["code"] for each in (state["lastAction"] or {}).get("diagnostics", ())]
    return f"dropped ({', '.join(refusals) or 'no refusal'})"


def spin():
    while True:
        pass


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=1000)
    parser.add_argument("--busy", action="store_true", help="keep one core busy meanwhile")
    options = parser.parse_args()
    if options.busy:
        multiprocessing.Process(target=spin, daemon=True).start()

    with TemporaryDirectory() as folder, demo_page(folder) as demo:
        demo.page.add_init_script(COUNT_REFRESHES)
        demo.page.evaluate(f"() => {{{COUNT_REFRESHES}}}")
        started = time.monotonic()
        done, faults = perform(demo, options.actions)
        refreshes = demo.page.evaluate("sessionStorage.refreshes ?? 0")
    print(f"{done.total():,} actions in {time.monotonic() - started:.0f} s: {dict(done)}")
    print(f"The page showed {refreshes} refreshes that the bot's own work caused.")
    print(f"MISS {dict(faults)}" if faults else "ok   no lock, and nothing dropped")
    return not faults


if __name__ == "__main__":
    sys.exit(not main())
