"""Turns a `Reply` into what discord.py sends."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import discord

from bot.chat.controls import Button, Control, Handler, MemberMenu, Option, prompt_id
from bot.chat.reply import Card, Reply
from bot.drawing.renderer import Renderer
from bot.i18n import Text, Translator, lines, raw

MAX_CONTENT = 2000
MAX_MENU_OPTIONS = 25


@dataclass(frozen=True, slots=True)
class Composed:
    content: str | None
    embeds: list[discord.Embed]
    files: list[discord.File]
    view: discord.ui.View | None
    mentions: discord.AllowedMentions

    def to_send(self) -> dict[str, Any]:
        return {**self._shared(), "files": self.files, **({"view": self.view} if self.view else {})}

    def to_edit(self) -> dict[str, Any]:
        return {**self._shared(), "attachments": self.files, "view": self.view}

    def _shared(self) -> dict[str, Any]:
        return {"content": self.content, "embeds": self.embeds, "allowed_mentions": self.mentions}


def clip(text: str, limit: int) -> str:
    """The last defence of Discord's limits, which count UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    return text if len(units) <= 2 * limit else units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


async def compose(
    reply: Reply,
    language: str,
    renderer: Renderer,
    permissions: discord.Permissions,
    keep_prompt: Callable[[Sequence[Handler]], int] | None = None,
) -> Composed:
    """Text stands in for an image or an embed that `permissions` do not allow."""
    say = Translator(language, markdown=True)
    content = [say(reply.text)] if reply.text else []
    embeds = []
    files = [discord.File(io.BytesIO(upload.content), upload.filename) for upload in reply.uploads]
    if reply.card and permissions.embed_links:
        embeds.append(_embed(reply.card, say))
    elif reply.card:
        content.append(say(_as_text(reply.card)))
    if reply.picture:
        picture = replace(cast("Any", reply.picture), language=language)
        if permissions.attach_files:
            name = f"{type(picture).__name__.removesuffix('Picture').lower()}.png"
            files.insert(
                0, discord.File(io.BytesIO(await renderer.render(picture)), name, description=picture.alt_text())
            )
        else:
            content.append(picture.as_text())
    mentions = discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user_id) for user_id in reply.notify],
        roles=[discord.Object(role_id) for role_id in reply.notify_roles],
        replied_user=False,
    )
    view = _view(reply.controls, say.plain, keep_prompt) if reply.controls else None
    return Composed(clip("\n".join(content), MAX_CONTENT) or None, embeds, files, view, mentions)


def _embed(card: Card, say: Translator) -> discord.Embed:
    embed = discord.Embed(
        title=clip(say(card.title), 256) if card.title else None,
        description=clip(say(card.body), 4096) if card.body else None,
        colour=card.colour.value,
    )
    for field in card.fields:
        embed.add_field(name=clip(say(field.name), 256), value=clip(say(field.value), 1024), inline=field.inline)
    if card.footer:
        embed.set_footer(text=clip(say.plain(card.footer), 2048))
    return embed


def _as_text(card: Card) -> Text:
    fields = (raw("**{name}**\n{value}", name=field.name, value=field.value) for field in card.fields)
    return lines(card.title and raw("**{title}**", title=card.title), card.body, *fields, card.footer)


def _view(
    controls: Sequence[Control], say: Translator, keep_prompt: Callable[[Sequence[Handler]], int] | None
) -> discord.ui.View:
    handlers = [control.action for control in controls if not isinstance(control.action, str)]
    if handlers and keep_prompt is None:
        raise ValueError("only a reply to a user can hold a prompt; use a route")
    key = keep_prompt(handlers) if handlers and keep_prompt else 0
    prompt_ids = (prompt_id(key, index) for index in range(len(handlers)))

    view = discord.ui.View(timeout=None)
    row, used = 0, 0
    for control in controls:
        width = 1 if isinstance(control, Button) else 5
        fits = used + width <= 5 and not (used and isinstance(control, Button) and control.starts_row)
        row, used = (row, used + width) if fits else (row + 1, width)
        item = _item(control, control.action if isinstance(control.action, str) else next(prompt_ids), say)
        item.row = row
        view.add_item(item)
    # discord.py keeps no stopped view in memory; clicks reach us by their custom id.
    view.stop()
    return view


def _item(control: Control, custom_id: str, say: Translator) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        label = clip(say(control.label), 80)
        return discord.ui.Button(label=label, style=control.style, custom_id=custom_id, disabled=control.disabled)
    shared: dict[str, Any] = {"custom_id": custom_id, "placeholder": clip(say(control.placeholder), 150)}
    if isinstance(control, MemberMenu):
        selected = [discord.Object(user_id) for user_id in control.selected]
        return discord.ui.UserSelect(**shared, max_values=control.max_values, default_values=selected)
    options = select_options(control.options, say)
    return discord.ui.Select(**shared, options=options, max_values=min(control.max_values, len(options)))


def select_options(options: Sequence[Option], say: Callable[[Text], str]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(say(option.label), 100),
            value=option.value,
            description=clip(say(option.description), 100) if option.description else None,
            default=option.selected,
        )
        for option in options[:MAX_MENU_OPTIONS]
    ]
