"""A league's usual prices and paid places, which a night or a typed event has unless it says otherwise."""

from dataclasses import dataclass
from typing import Any

from bot.core import audit, changes
from bot.core.context import Actor, Core
from bot.features.leagues import directory
from bot.i18n import Text, _, raw
from bot.scoring.league.event import MAX_FINISHERS, Terms, figure_name
from bot.scoring.settings import Number, Values, changes_in_words, check_stored, setting, settings_of, values_of
from bot.text.numbers import read_amount
from storage.engine.database import Reader
from storage.leagues import leagues
from storage.leagues.leagues import League

MAX_PRICE = 10**9


@dataclass(frozen=True, kw_only=True)
class _Figure(Number):
    """A number that can be left unset, which is not the same as 0."""

    unset: Text

    @property
    def allowed(self) -> Text:
        return super().allowed if self.whole else _("An amount, such as 20 or 7.50")

    def fits(self, value: object) -> bool:
        return value is None or super().fits(value)

    def check(self, name: object, value: float | None) -> None:
        if value is not None:
            super().check(name, value)

    def read(self, text: str) -> float:
        number = read_amount(text)
        return int(number) if number.is_integer() else number

    def words(self, value: float | None) -> Text:
        return self.unset if value is None else self.written(value)

    def written(self, value: float | None) -> Text:
        return raw("") if value is None else super().written(value)


def _declare(name: str, takes: _Figure, about: Text) -> Any:
    return setting(None, takes, _("Usual prices and paid places"), figure_name(name), about)


_EXTRA = _Figure(0, MAX_PRICE, whole=False, unset=_("the buy-in"))


@dataclass(frozen=True)
class Usual:
    buy_in: float | None = _declare(
        "buy_in", _Figure(0, MAX_PRICE, whole=False, unset=_("not set")), _("What an entry costs. 0 for a free event")
    )
    rebuy_price: float | None = _declare("rebuy_price", _EXTRA, _("What a rebuy costs"))
    addon_price: float | None = _declare("addon_price", _EXTRA, _("What an add-on costs"))
    paid_places: int | None = _declare(
        "paid_places", _Figure(0, MAX_FINISHERS, unset=_("those with winnings")), _("How many places win a prize")
    )


SETTINGS = settings_of(Usual())


def _describe(details: audit.Details) -> Text:
    changed = changes_in_words(SETTINGS, details["was"], details["now"])
    return raw("{league}: {changes}", league=details["league"], changes=changed)


CHANGED = audit.action("league.settings", _describe)


async def values(db: Reader, league: League) -> Values:
    return values_of(Usual(**await leagues.settings(db, league.id)))


async def current(core: Core, league: League) -> Values:
    return await values(core.db.quick, league)


async def terms(core: Core, league: League) -> Terms:
    return Terms(**await current(core, league))


async def change(core: Core, actor: Actor, league: League, wanted: Values) -> Values:
    """Returns the settings as they were. Recorded events keep their own."""
    actor.require_moderator()
    check_stored(SETTINGS, wanted)
    async with core.db.write() as db:
        league = await directory.require_open(db, league)
        old = await values(db, league)
        if new := {name: value for name, value in wanted.items() if value != old[name]}:
            await leagues.save_settings(db, league.id, {**old, **new})
            await changes.nights(db, league.guild_id)
            details: audit.Details = {"was": {name: old[name] for name in new}, "now": new}
            await CHANGED.record(db, actor, core.now(), league_id=league.id, league=league.name, **details)
    return old
