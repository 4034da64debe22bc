"""`/help`: the way to a first result, and the commands that the asker can use."""

from collections import defaultdict

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Card, Field, Menu, Option, Reply, command, route
from bot.chat.client import ChatClient
from bot.chat.commands import Command, access_of
from bot.features.club import offer
from bot.features.club.offer import Offer
from bot.i18n import Markup, Text, _, lines, raw
from bot.scoring.ratings.kinds import SYSTEMS
from cogs.club import panel

START = "start"
RATINGS = "ratings"


class Help(commands.Cog):
    @command(Access.PLAYER)
    async def help(self, call: Call) -> None:
        """Learn how to report a match, and see what else you can do."""
        await call.whisper(await _page(call, START))


@route("help.topic", Access.PLAYER)
async def open_topic(call: Call) -> None:
    await call.update(await _page(call, call.chosen[0]))


def _topics() -> dict[str, tuple[Text, tuple[str, ...]]]:
    """Each topic's title and its top-level commands. Any command not named here is listed under the last."""
    return {
        "matches": (_("Matches and queues"), ("match", "queue", "party", "challenge", "away")),
        "standings": (_("Ratings and rivals"), ("leaderboard", "profile", "stats", "versus", "opponents", "rules")),
        "tournaments": (_("Tournaments"), ("tournament",)),
        "leagues": (_("Leagues and prize wheels"), ("league", "wheel")),
        "poker": (_("Poker tools"), ("poker",)),
        "privacy": (_("Your data"), ("claim", "privacy")),
        "referee": (_("Refereeing"), ("referee",)),
        "ladders": (_("Running ladders and seasons"), ("ladder", "season", "board", "roles")),
        "pickup": (_("Running queues"), ("queue-admin",)),
        "cups": (_("Running tournaments"), ("tournament-admin",)),
        "organising": (_("Running leagues and wheels"), ("league-admin", "wheel-admin")),
        "server": (_("Settings and data"), ()),
    }


async def _page(call: Call, topic: str) -> Reply:
    topics, usable = _topics(), _usable_commands(call)
    offered = await offer.of_guild(call.core, call.guild.id)
    options = [
        Option(_("Getting started"), START, selected=topic not in (*usable, RATINGS)),
        Option(_("How ratings work"), RATINGS, selected=topic == RATINGS),
        *(Option(title, key, selected=key == topic) for key, (title, _roots) in topics.items() if key in usable),
    ]
    if topic in usable:
        card = Card(topics[topic][0], lines(*map(_line, usable[topic])))
    else:
        card = _how_ratings_work() if topic == RATINGS else _getting_started(call, offered)
    buttons = [job.button for job in panel.jobs(offered)]
    return Reply(card=card, controls=[*buttons, Menu(_("All commands, by topic"), open_topic.to(), options)])


def _usable_commands(call: Call) -> dict[str, list[Command]]:
    topic_of = {root: key for key, (_title, roots) in _topics().items() for root in roots}
    usable = defaultdict(list)
    for each in call.bot.tree.walk_commands():
        if isinstance(each, app_commands.Command) and each.name != "help" and access_of(each).allows(call.actor):
            usable[topic_of.get(each.qualified_name.split()[0], "server")].append(each)
    return usable


def _line(each: Command) -> Text:
    return raw("`/{name}` {description}", name=Markup(each.qualified_name), description=Text(each.description))


def _getting_started(call: Call, offered: Offer) -> Card:
    fields = []
    if offered.has_games:
        first_result = lines(
            _("1. Play, then press **Report**."),
            _("2. An opponent presses **Confirm** on the card. Only then does it count."),
            _("3. See where you stand with **Table** and **Me**."),
        )
        fields.append(Field(_("Your first result"), first_result))
    fields.append(Field(_("The buttons below"), panel.legend(panel.jobs(offered))))
    if offered.has_games:
        more = lines(
            _("A member's menu has **Profile** and **Report a match** too, under Apps."),
            _("`/match report` also takes a match from an earlier day."),
        )
        fields.append(Field(_("Other ways"), more))
    if call.actor.is_moderator:
        fields.append(Field(_("For moderators"), _moderators_start(call)))
    footer = _("The menu below explains ratings, and lists every command that you can use.")
    return Card(raw("Ladderkeep"), _("I keep this server's ratings, leagues and match history."), fields, footer)


def _how_ratings_work() -> Card:
    provisional = _("A **?** after a rating means that it rests on only a few matches.")
    decay = _(
        "After a long break, a ladder may show your rating lower. Nothing that you earned is lost: "
        "your next few matches lift the decay, win or lose."
    )
    fields = [
        *(Field(system.label, system.summary) for system in SYSTEMS),
        Field(_("Provisional ratings"), provisional),
        Field(_("Inactivity decay"), decay),
    ]
    return Card(_("How ratings work"), _("`/match show` gives the arithmetic of any match."), fields)


def _moderators_start(call: Call) -> Text:
    steps = [
        _("Nothing needs setting up: the first report starts a ladder."),
        _("`/board panel` posts these buttons in a channel, so that players need no commands."),
        _("`/ladder settings` changes how a ladder rates, who is on its board and how reports are confirmed."),
        _("`/referee record` enters a result yourself, and `/referee disputes` shows what is waiting for you."),
        _("`/board pin` keeps a live table in a channel. `/league-admin create` starts a points league."),
    ]
    if call.actor.manages_server:
        steps += [
            _("`/setup` chooses the moderator role, the log channel, the language and the time zone."),
            _("`/data import` brings in old results from a spreadsheet."),
        ]
    else:
        steps.append(_("If typing `/` does not offer you these, ask an admin to run `/setup`: it shows what to allow."))
    return lines(*(raw("- {step}", step=step) for step in steps))


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Help())
