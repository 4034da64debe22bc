"""simcord's page, adapted for a visitor. Only this module reaches into simcord, whose version is pinned for it.

simcord made the page for inspecting a bot that stands still between actions. Ours keeps working meanwhile.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

import simcord
from aiohttp import web
from PIL import Image
from simcord.preview import _markdown

from bot.demo.stage import Stage

# For each of the page's files: a piece of it, and what is served in its place. `…` stands for the piece itself.
_EDITS = {
    # An action made while the page fetches suggestions, or fits itself to the window, waits for its turn.
    "/actions.js": {
        "let busyDeferred = false;": """…
            let held = null;
            const acting = () => pending && !pending.queryIntent && pending.kind !== "configure_presentation";""",
        'if (pending || (uncertain && kind !== "close")) {': """
            const behind = pending || awaitingRevision > context.publishedRevision;
            if (behind && !pageAction(kind) && !uncertain && !acting()) {
              held ??= [kind, { published_revision: context.observedRevision, ...extra }, metadata];
              return publish();
            }
            …""",
        'for (const kind of ["close", "viewer",': """
            if (held) { const action = held; held = null; return dispatch(...action); }
            …""",
        "published_revision: context.observedRevision ||": """
            published_revision: extra.published_revision || context.observedRevision ||""",
        "function admissionBlocked() {": "… if (!acting() && !uncertain) return Boolean(held);",
    },
    "/select-drafts.js": {
        "if (state.pendingAction || state.blocked) {": "if (state.blocked) {",
        # Picks are kept by position, so a menu that takes another's place would inherit them.
        "state.snapshot = snapshot;": """
            for (const key of [...state.drafts.keys()]) {
              const controls = (shown) => fingerprint(shown?.messages?.[key.split(":")[1]]?.components);
              if (controls(state.snapshot) === controls(snapshot) || state.dropdown?.key === key) continue;
              for (const kept of [state.drafts, state.selectDrafts, state.candidateIdentities]) kept.delete(key);
            }
            …""",
    },
    # A button that is redrawn between its press and its release gets no click.
    "/session.js": {
        "const value = await read(owner.signal);": "… await released;",
        "let epoch = 0;": """…
            let released = null;
            addEventListener("pointerdown", () => released = new Promise((resolve) => {
              addEventListener("click", () => setTimeout(resolve), { capture: true, once: true });
              setTimeout(resolve, 1000);
            }), true);""",
    },
    # Suggestions come as soon as an option is entered, as in Discord.
    "/commands.js": {
        'const current = String(field.value || "");': """…
            if (!field.readOnly) queryAutocomplete(option, current);""",
    },
    # Countdowns follow the real clock, which the simulated one keeps up with.
    "/text.js": {
        "new Date(options.presentationTime || 0)": "new Date()",
        'const time = node("time", "discord-timestamp", rendered);': """…
            if (style === "R") time.redraw = () => {
              const fresh = document.createElement("span");
              renderTimestamp(fresh, token, options);
              if (time.textContent !== fresh.textContent) time.textContent = fresh.textContent;
            };""",
        # As in Discord, a link to a message leads to it on this page, and a bare one is drawn as a chip.
        'link.rel = "noopener noreferrer";': """…
            if (href.startsWith("https://discord.com/channels/")) {
              link.onclick = (event) => {
                event.preventDefault();
                const id = CSS.escape(href.split("/").pop());
                document.querySelector(`.channel-message[data-message-id=${id}]`)?.scrollIntoView();
              };
              queueMicrotask(() => {
                if (link.textContent !== href) return;
                Object.assign(link, { className: "mention", textContent: "#games 💬" });
              });
            }""",
        "const EMOJI_CLUSTER =": """
            setInterval(() => document.querySelectorAll("time").forEach((time) => time.redraw?.()), 1000);
            …""",
    },
    # The page opens with its message at the top, and then follows new ones.
    "/timeline.js": {
        "if (rect.height > bounds.height || rect.top < bounds.top)": "if (rect.top !== bounds.top)",
        ": state.scrollIntent || captureScrollIntent();": """: hasNewTail ? { policy: "bottom" } …
            reconcileScrollIntent();""",
        # Only scrolling up leaves the foot: a picture that loads does not.
        "ui.timeline.scrollTop = ui.timeline.scrollHeight - ui.timeline.clientHeight;": """…
            state.foot = ui.timeline.scrollTop;""",
        "return { policy: ui.timeline.scrollHeight": """
            const following = state.scrollIntent?.policy === "bottom" && ui.timeline.scrollTop >= state.foot;
            if (following) return state.scrollIntent;
            …""",
        "state.dayNodes.clear();": "… state.ready = false;",
        "state.ready = true;": "… reconcileScrollIntent();",
    },
    # The emoji font's ♠ and ♣ are dark grey, so they are left to a text font.
    "/preview.css": {'font-family: "Noto Color Emoji";': "… unicode-range: U+0-265F, U+2661-2662, U+2664-10FFFF;"},
}


def edited(text: str, edits: Mapping[str, str]) -> str:
    for piece, replacement in edits.items():
        if text.count(piece) != 1:
            raise RuntimeError(f"This is not the simcord that the demo was written for: {piece!r} has changed.")
        text = text.replace(piece, replacement.replace("…", piece))
    return text


@cache
def _adapt_markdown() -> None:
    # Discord shows mentions by name, and small print, in these parts of an embed.
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part].update(mentions=True, subtext=True)
    # Half the cost of a refresh was a new parser for every piece of text in the channel.
    build = _markdown._markdown_parser
    parser_for = lru_cache(maxsize=256)(lambda key: build(*json.loads(key)))
    _markdown._markdown_parser = lambda policy, context: parser_for(json.dumps([policy, context]))


class Page:
    """simcord runs one operation at a time and refuses a second, so the visitor and the clock take turns."""

    def __init__(self, env: simcord.Env, preview: Any) -> None:
        self._env, self._preview = env, preview
        self._turn = asyncio.Lock()
        self._requests_shown = len(env.http_requests)
        # By browser tab and message id: the message's controls, and the revision since which it has had them.
        self._controls: defaultdict[str, dict[str, tuple[object, int]]] = defaultdict(dict)
        self._simcord_action, preview._action = preview._action, self._action
        self._simcord_publish, preview._publish = preview._publish, self._publish
        self._simcord_asset, preview._prepare_asset = preview._prepare_asset, self._asset
        self._simcord_static, preview._server._static = preview._server._static, self._static

    @property
    def url(self) -> str:
        return str(self._preview.url)

    @property
    def played(self) -> set[int]:
        """The members whom the browser's tabs are viewing as."""
        return {tab.viewer.id for tab in self._preview._pages.values() if tab is not self._preview._python}

    @asynccontextmanager
    async def between_actions(self) -> AsyncIterator[None]:
        """Afterwards, the page shows what the bot has done by itself, and for the other members."""
        async with self._turn:
            before = len(self._env.http_requests)
            yield
            has_answered = len(self._env.http_requests) > before
            await self._env.settle()
            requests = self._env.http_requests[self._requests_shown :]
            self._requests_shown += len(requests)
            # After an action that failed, a tab takes no commands until it is refreshed.
            stale = any(tab.status == "stale" for tab in self._preview._pages.values())
            if stale or has_answered or any("/channels/" in request.path for request in requests):
                await self._preview.refresh()

    async def _action(self, tab_id: str | None, body: Any) -> Any:
        async with self._turn:
            tab = self._preview._get_page(tab_id)
            if isinstance(body, dict) and self._means_the_same(tab, body):
                body["published_revision"] = tab.revision
            return await self._simcord_action(tab_id, body)

    def _means_the_same(self, tab: Any, action: Mapping[str, Any]) -> bool:
        """A click names its button by position, so it must not reach controls that the visitor has yet to see."""
        if action.get("kind") not in ("click", "select"):
            return True
        _controls, since = self._controls[tab.id].get(str(action.get("target_id")), (None, tab.revision))
        seen = action.get("published_revision")
        return isinstance(seen, int) and seen >= since

    def _publish(self, tab: Any, **options: Any) -> None:
        self._simcord_publish(tab, **options)
        before, now = self._controls[tab.id], {}
        for message_id, message in tab.snapshot["messages"].items():
            controls, since = before.get(message_id, (None, 0))
            now[message_id] = message["components"], since if message["components"] == controls else tab.revision
        self._controls[tab.id] = now

    async def _asset(self, tab_id: str | None, asset_id: str, **options: Any) -> Any:
        """simcord starts a process to check each picture for each viewer, and gives up on more than eight at once."""
        _tab, asset, content = self._preview._authorized_asset(tab_id, asset_id)
        if asset.contentType == "image/png":
            # With its size known, a picture keeps its place while it is redrawn.
            with Image.open(BytesIO(content)) as picture:
                asset.width, asset.height = picture.size
            asset.validated, asset.mediaKind = True, "image"
            return asset.contentType, content, asset.filename
        return await self._simcord_asset(tab_id, asset_id, **options)

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await self._simcord_static(request)
        if request.path in _EDITS:
            response.text = edited(response.text or "", _EDITS[request.path])
        return response


@asynccontextmanager
async def open_page(stage: Stage, port: int | None) -> AsyncIterator[Page]:
    """Serve the stage's channel on loopback."""
    _adapt_markdown()
    preview: Any = stage.env.preview(stage.channel, viewers=list(stage.members.values()), layout="channel", port=port)
    page = Page(stage.env, preview)
    async with preview:
        preview._python.target_id = stage.opening_message_id or preview._python.target_id
        yield page
