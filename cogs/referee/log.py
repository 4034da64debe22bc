"""Pages through the audit log."""

from bot.chat import Access, Button, Call, Card, Reply, route
from bot.chat.wording import short
from bot.core import audit
from bot.core.audit import Filter, NamedEntry
from bot.i18n import Text, Translator, _, join, lines, raw
from bot.text.moments import moment_at

PAGE_SIZE = 10
PAGE_LENGTH = 4000
LATEST = 2**53


@route("referee.log", Access.MODERATOR)
async def log_page(call: Call, entry_id: int, newer: int, *only: int) -> None:
    await show_log(call, Filter(*only), entry_id, newer=bool(newer))


async def show_log(call: Call, only: Filter, entry_id: int = LATEST, *, newer: bool = False) -> None:
    """A page starts from an entry, not from a count, so that new entries do not shift it."""
    await call.defer(private=True)
    found = await audit.browse(call.core, call.actor, only, entry_id, newer=newer, limit=PAGE_SIZE + 1)
    if not found:
        await call.whisper(_("The log has no such entries.") if any(only) else _("The log is empty so far."))
        return
    page = _as_many_as_fit(found[:PAGE_SIZE], call.language)
    has_more = len(found) > len(page)
    has_newer, has_older = (has_more, True) if newer else (entry_id != LATEST, has_more)
    page.sort(key=lambda entry: -entry.id)
    turning = [
        Button(_("◀ Newer"), log_page.to(page[0].id, 1, *only), disabled=not has_newer),
        Button(_("Older ▶"), log_page.to(page[-1].id, 0, *only), disabled=not has_older),
    ]
    card = Card(_("Audit log"), join("\n\n", map(_words, page)))
    await call.whisper(Reply(card=card, controls=turning if has_newer or has_older else []))


def _as_many_as_fit(entries: list[NamedEntry], language: str) -> list[NamedEntry]:
    say, length = Translator(language, markdown=True), 0
    for count, entry in enumerate(entries):
        length += len(f"{say(_words(entry))}\n\n".encode("utf-16-le")) // 2
        if count and length > PAGE_LENGTH:
            return entries[:count]
    return entries


def _words(entry: NamedEntry) -> Text:
    subjects = [
        raw("`{number}`", number=_("#{number}", number=entry.match)) if entry.match else None,
        raw("**{name}** ·", name=entry.player) if entry.player else None,
    ]
    heading = audit.heading(entry._replace(people=[short(name, 24) for name in entry.people]))
    return lines(
        raw("-# {when} · {who}", when=moment_at(entry.at), who=entry.actor or _("the bot or its command line")),
        join(" ", [*subjects, heading]),
        raw("> {reason}", reason=entry.reason) if entry.reason else None,
    )
