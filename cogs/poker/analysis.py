"""`/poker analyze`: from attachments to a private report that its owner can share."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat import Button, Call, Card, Field, Reply, Style, Upload, mention
from bot.chat.progress import progress_bar
from bot.chat.uploads import received
from bot.features.poker import pokercraft
from bot.features.poker.pictures.tracker import WinningsPicture, dollars
from bot.features.poker.poker import Findings, build_findings
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.poker.cards import show
from bot.scoring.poker.game import Assumptions
from bot.scoring.poker.model import HERO
from bot.scoring.poker.overview import Overview
from bot.scoring.poker.tracker import ValuedHand


async def send_analysis(call: Call, attachments: list[discord.Attachment], assumptions: Assumptions) -> None:
    pokercraft.require_upload_size(attachment.size for attachment in attachments)
    await call.defer(private=True)
    async with received(call, *attachments) as contents:
        uploads = [pokercraft.Upload(file.filename, data) for file, data in zip(attachments, contents, strict=True)]
        async with progress_bar(call, _("Analysing your hands")) as progress:
            findings = await call.core.workers.run(
                build_findings, uploads, assumptions, call.language, progress=progress
            )
    await call.whisper(_private_report(findings, call.language))


def _private_report(findings: Findings, language: str) -> Reply:
    view = findings.overview
    uploads = [Upload(name, content) for name, content in findings.files.items()]
    fields = [
        Field(name, lines(*parts))
        for name, parts in (
            (_("Biggest hands"), [_hand_line(hand) for hand in view.biggest]),
            (_("Not counted"), _skipped_lines(view)),
            (_("Good to know"), [raw("- {note}", note=note) for note in view.notes]),
        )
        if parts
    ]
    footer = _("Nothing that you uploaded is stored.")
    if not (view.hands or view.tournaments):
        return Reply(card=Card(_("No hands could be analysed"), None, fields, footer), uploads=uploads)
    # The picture outlives this reply, in the button and the image cache, so it gets the totals alone.
    picture = WinningsPicture(replace(view, biggest=(), first_skipped=()), language)
    share = Button(_("Share"), partial(_share, picture=picture), Style.primary)
    footer = lines(footer, _("Share posts the graph to this channel, without your hands."))
    return Reply(card=Card(None, _verdict(view), fields, footer), picture=picture, uploads=uploads, controls=[share])


async def _share(call: Call, picture: WinningsPicture) -> None:
    await call.defer_update()
    view = picture.overview
    text = lines(
        _("{player} shares their poker results.", player=mention(call.interaction.user.id)),
        _verdict(view),
        *(raw("-# {note}", note=note) for note in view.notes),
    )
    await call.reply(Reply(text, picture=picture), keep_prompt=True)
    with suppress(discord.HTTPException):
        await call.interaction.edit_original_response(view=None)


def _verdict(view: Overview) -> Text | None:
    if not view.tournaments:
        return None
    real, same = (dollars(amount, estimate=view.real_is_estimate) for amount in (view.winnings, view.total.real))
    adjusted = dollars(view.total.adjusted, estimate=view.luck_is_estimate)
    if view.complete == view.tournaments:
        return _("Real winnings **{real}**, adjusted for luck **{adjusted}**.", real=real, adjusted=adjusted)
    complete = _n(
        "In the {n:,} tournament with every hand: real **{real}**, adjusted for luck **{adjusted}**.",
        "In the {n:,} tournaments with every hand: real **{real}**, adjusted for luck **{adjusted}**.",
        view.complete,
        real=same,
        adjusted=adjusted,
    )
    return lines(_("Real winnings **{real}**.", real=real), complete if view.complete else None)


def _hand_line(valued: ValuedHand) -> Text:
    hand = valued.hand
    cards = " vs ".join(map(show, [hand.cards.get(HERO, ()), *hand.opponents[:2]])) + " …" * (len(hand.opponents) > 2)
    ev, luck = (dollars(amount, estimate=valued.estimate) for amount in (valued.ev, valued.luck))
    figures = [raw("EV {ev}", ev=ev), _("luck {amount}", amount=luck) if hand.adjusted else None]
    return join(" · ", [raw("**{cards}**", cards=cards), *figures, hand.id])


def _skipped_lines(view: Overview) -> list[Text]:
    labels = {"format": _("other games and files"), "broken": _("broken"), "missing": _("gaps in the history")}
    counts = [raw("{kind}: **{count:,}**", kind=labels[kind], count=count) for kind, count in view.skipped.items()]
    return [join(" · ", counts), *(raw("- {line}", line=entry.line) for entry in view.first_skipped)] if counts else []
