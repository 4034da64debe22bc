"""The commands of `/web`."""

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Card, Colour, Reply, command, completer
from bot.features.web import keys, sites
from bot.features.web.keys import Key
from bot.i18n import Ago, Markup, Text, _, lines, raw
from bot.text.moments import moment_at
from bot.text.names import MAX_NAME_LENGTH, first_visible, name_key
from cogs.web import consent

Address = app_commands.Range[str, 1, sites.MAX_ADDRESS_LENGTH]
KeyName = app_commands.Range[str, 1, MAX_NAME_LENGTH]


@completer
async def key_names(call: Call, typed: str) -> list[str]:
    return [key.name for key in await keys.of_guild(call.core, call.actor) if name_key(typed) in name_key(key.name)]


class Web(commands.GroupCog, group_name="web"):
    """This server's web site, and its API for game servers."""

    key = app_commands.Group(name="key", description="Keys with which a game server records matches.")

    @command(Access.MANAGER)
    @app_commands.describe(
        address="The end of its link, such as riverside-club; an unguessable one, if left out",
        indexed="Whether search engines may list it; at first they may not",
    )
    async def publish(self, call: Call, address: Address | None = None, indexed: bool | None = None) -> None:
        """Show this server's tables and results on the web, to anyone who has the link."""
        await call.defer()
        guild = call.interaction.guild
        title = first_visible(guild.name) if guild and guild.name else None
        site = await sites.publish(
            call.core, call.actor, address, title=title, language=call.server_language, indexed=indexed
        )
        url = await sites.link(call.core, call.guild.id)
        body = lines(
            raw("{url}", url=Markup(url)) if url else _unlinked(site.address),
            _(
                "It has our tables and results. Guests are named there, and a member is “Player” and a number "
                "until they press **Show my name**."
            ),
            _("`/privacy web` takes your name off again, and `/privacy hide` takes you off every table."),
        )
        footer = _("Search engines may list it.") if site.is_indexed else _("Search engines are asked not to list it.")
        card = Card(_("This server is on the web"), body, footer=footer, colour=Colour.GOOD)
        await call.reply(Reply(card=card, controls=[consent.ask_button()]))

    @command(Access.MANAGER)
    async def unpublish(self, call: Call) -> None:
        """Take this server off the web, at once."""
        await call.defer(private=True)
        await sites.unpublish(call.core, call.actor)
        has_keys = await keys.of_guild(call.core, call.actor)
        still = _("Its API keys still work: see `/web key list`.") if has_keys else None
        await call.whisper(lines(_("This server is off the web, and its links lead nowhere."), still))

    @command(Access.MANAGER, group=key)
    @app_commands.describe(name="What will use it. The audit log shows this name")
    async def create(self, call: Call, name: KeyName) -> None:
        """Make a key with which a game server can record matches."""
        await call.defer(private=True)
        secret = await keys.create(call.core, call.actor, name)
        base = Markup(f"{call.core.public_url or ''}/api/v1/-")
        body = lines(
            raw("```\n{key}\n```", key=Markup(secret)),
            _("Copy it now: it is not shown again. Whoever has it can record matches here, which count at once."),
            _("Send it as `Authorization: Bearer KEY` to `{url}/ladders`.", url=base),
        )
        await call.whisper(Reply(card=Card(_("The key {name}", name=name), body, colour=Colour.GOOD)))

    @command(Access.MANAGER, "list", group=key)
    async def list_keys(self, call: Call) -> None:
        """See this server's keys, and when each last recorded a match."""
        known = await keys.of_guild(call.core, call.actor)
        body = lines(*map(_line, known)) if known else _("There are none. `/web key create` makes one.")
        await call.whisper(Reply(card=Card(_("API keys"), body)))

    @command(Access.MANAGER, group=key)
    @app_commands.describe(name="The key's name")
    @app_commands.autocomplete(name=key_names)
    async def revoke(self, call: Call, name: KeyName) -> None:
        """Stop a key from working, at once. Its matches stay."""
        await call.defer(private=True)
        key = await keys.revoke(call.core, call.actor, name)
        await call.whisper(_("The key **{name}** no longer works. Its matches stay.", name=key.name))


def _unlinked(address: str) -> Text:
    return _(
        "Its page is `/s/{address}`. For a link, whoever hosts the bot has to run `ladderkeep web` "
        "and set `LADDERKEEP_PUBLIC_URL`.",
        address=Markup(address),
    )


def _line(key: Key) -> Text:
    used = _("last match {when}", when=Ago(moment_at(key.used_at))) if key.used_at else _("no match yet")
    return _("**{name}** · made {day:d} · {used}", name=key.name, day=moment_at(key.created_at), used=used)
