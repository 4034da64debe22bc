"""The pages in Chromium. `--every-page` runs all of these, and `--history FILE` adds a club made from that file."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import pytest
from playwright.async_api import async_playwright

from bot.demo import scenes, session
from storage import guilds
from tests.support import site, web
from tests.support.browser import CHROMIUM, QUIET
from tests.support.cli import ladderkeep
from tests.support.site import GUILD, HOME, crawl

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# Preloading would ask for the style sheet by a script, which the security policy refuses.
FINDINGS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`)"""
OVERFLOW = "document.fonts.ready.then(() => document.documentElement.scrollWidth - innerWidth)"
SCREENS = [(360, "ru"), (1280, "en"), (360, "en"), (1280, "ru")]
A_FEW = ["", "/ladders/1", "/players/1", "/leagues/1", "/tournaments/1"]
LONG = "Железнодорожник_WWWWWWWWWWWWWWWW"

pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="The site's pages were not opened: Chromium is not installed"),
    pytest.mark.usefixtures("pictures_as_text"),
]


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        await browser.close()


async def check(url, addresses, screens):
    faults = []
    async with chromium() as browser:
        for width, language in screens:
            page = await browser.new_page(viewport={"width": width, "height": 800}, locale=language)
            errors = []
            page.on("console", lambda message, errors=errors: message.type == "error" and errors.append(message))
            for address in addresses:
                answer = await page.goto(url + address)
                await page.evaluate("document.querySelectorAll('details:not(.dropdown)').forEach((d) => d.open = true)")
                assert await page.get_attribute("html", "lang") == language
                found = [f"{overflow} px too wide"] if (overflow := await page.evaluate(OVERFLOW)) > 0 else []
                if AXE.exists():
                    await page.evaluate(AXE.read_text("utf-8"))
                    found += await page.evaluate(FINDINGS)
                # An error page's own status is reported there too.
                found += [each.text for each in errors if answer.ok or each.location["url"] != answer.url]
                errors.clear()
                faults += [f"{address} at {width} px in {language}: {each}" for each in found]
    assert not faults, "\n".join(faults)
    if not AXE.exists():
        pytest.skip("Layout was checked, but not accessibility: axe-core is not installed. `.ci/run` fetches it")


async def check_every_page(core):
    async with web.serving(core) as url, httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as client:
        answers = await crawl(client, HOME, f"{HOME}/tournaments", "/s/nobody", most=3)
        assert [each for each, answer in answers.items() if answer.status_code != 200] == ["/s/nobody"]
        pages = [each for each, answer in answers.items() if "html" in answer.headers["content-type"]]
        # Ladders and tournaments differ in their layout. Of anything else, one is enough.
        varied = re.compile(r"/(ladders|tournaments)/\d+$")
        chosen = {each if varied.search(each) else re.sub(r"\d+|=.*", "", each): each for each in reversed(pages)}
        await check(url, [each for each in chosen.values() if "embed?" not in each], SCREENS)


@pytest.fixture
def every_page(request):
    if not request.config.getoption("--every-page"):
        pytest.skip("Only a few of the site's pages were opened in Chromium: --every-page opens all")


async def test_a_few_pages(core):
    await site.fill(core)
    async with web.serving(core) as url:
        await check(url, [HOME + each for each in A_FEW], SCREENS[:2])


async def test_searching_and_sorting_by_keyboard_with_no_javascript(core):
    await site.fill(core)
    async with web.serving(core) as url, chromium() as browser:
        page = await browser.new_page(java_script_enabled=False, locale="en")
        await page.goto(f"{url}{HOME}/ladders/1")
        await page.get_by_role("searchbox").fill("sto")
        async with page.expect_navigation():
            await page.keyboard.press("Enter")
        assert await page.locator("tbody .name").all_inner_texts() == ["Stoat"]
        await page.get_by_role("searchbox").focus()
        for key in ("Tab", "Tab", "Enter", "Tab", "Tab"):
            await page.keyboard.press(key)
        async with page.expect_navigation():
            await page.keyboard.press("Enter")
        assert page.url == f"{url}{HOME}/ladders/1?q=sto&sort=wins"


async def test_every_page_of_an_empty_club(core, every_page):
    await web.publish(core, GUILD)
    await check_every_page(core)


async def test_every_page_with_the_longest_names(core, every_page):
    await site.fill(core, [site.Person(f"{LONG}{at}{LONG}"[:64]) for at in range(4)], lambda name: name + LONG)
    await check_every_page(core)


async def test_every_page_of_the_demo(every_page):
    async with session.open_stage(scenes.seed_all) as stage:
        await web.publish(stage.core, stage.guild.id)
        await check_every_page(stage.core)


async def test_every_page_of_an_imported_history(core, every_page, request):
    if (history := request.config.getoption("--history")) is None:
        pytest.skip("No --history FILE was given")
    run = await asyncio.to_thread(ladderkeep, "import", history, "--db", core.db.path)
    assert run.code == 0, run.err
    await web.publish(core, *await guilds.ids(core.db.quick))
    await check_every_page(core)
