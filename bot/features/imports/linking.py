"""A file that gives a Discord id beside a guest's name says who that guest is."""

from bot.core import people
from bot.core.context import Person, off_loop
from bot.features.imports.listing import some
from bot.features.imports.matching import APART, LINK
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary
from bot.features.referee.links import Pair, meetings
from bot.i18n import Text, _
from bot.questions import Choice, Question
from storage import referee
from storage.engine.database import Reader
from storage.leagues import leagues

NAMESAKES = "namesakes"


async def plan(db: Reader, context: ImportContext, summary: ImportSummary) -> list[Pair]:
    """A guest is linked. If the member has results here too, that is only offered."""
    matcher, actor, answers = context.matcher, context.actor, context.answers
    if not matcher.has_guests:
        return []
    identified, namesakes = await off_loop(context.sheet.size, lambda: matcher.guests_with_ids({*context.entrants()}))
    pairs, doubtful = [Pair(guest, Person(guest.name, discord_id)) for discord_id, guest in identified.items()], []
    summary.hides_top = any([await people.hid_earlier(db, actor.guild_id, each) for each in identified])
    for member, guest in namesakes.items():
        if await meetings(db, guest, member):
            continue
        if await referee.first_steps(db, member.id) or await leagues.seasons_played(db, member.id):
            doubtful.append(Pair(guest, people.person_of(member)))
        elif answers.get(LINK) != APART:
            pairs.append(Pair(guest, people.person_of(member)))
            summary.hides_top = True
    pairs, doubtful = ([each for each in found if not actor.is_barred_from(each.heir)] for found in (pairs, doubtful))
    if pairs and LINK not in answers:
        text = _("The file has Discord ids for these guests: {names}. Are they the same people?", names=_names(pairs))
        choices = Choice(APART, _("The guests are other people")), Choice("same", _("Link them"))
        summary.offers.append(Question(LINK, text, choices))
    if doubtful and answers.get(NAMESAKES) == "link":
        pairs += doubtful
        summary.hides_top = True
    elif doubtful and NAMESAKES not in answers:
        text = _("These members of the file each have a guest of the same name: {names}.", names=_names(doubtful))
        summary.notes.append(text)
        choices = Choice("link", _("Link the namesakes")), Choice(APART, _("The guests are other people"))
        summary.offers.append(Question(NAMESAKES, text, choices))
    summary.linked = sorted(pair.guest.name for pair in pairs)
    return pairs


def _names(pairs: list[Pair]) -> Text:
    return some(sorted(pair.guest.name for pair in pairs))
