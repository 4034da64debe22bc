"""The button with which a member lets the web show their name, or stops it."""

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.features import privacy
from bot.features.web import sites
from bot.i18n import Markup, _, join, lines, raw


def ask_button() -> Button:
    return Button(_("Show my name"), set_named.to(1), Style.primary)


@route("privacy.web", Access.PLAYER)
async def set_named(call: Call, named: int) -> None:
    await call.defer(private=True)
    is_hidden = await privacy.set_named(call.core, call.guild.id, call.person, bool(named))
    if not named:
        text = _("Your name is not on the web. There your results are under “Player” and a number.")
        await call.whisper(Reply(text, controls=[ask_button()]))
        return
    text = _(
        "This server's web site and API may now show your name, **{name}**, to anyone who has their address or a key.",
        name=call.person.name,
    )
    hidden = _("For as long as you are hidden from the boards, you are not on the web either.") if is_hidden else None
    url = await sites.link(call.core, call.guild.id)
    whole = lines(join(" ", [text, hidden]), raw("<{url}>", url=Markup(url)) if url else None)
    await call.whisper(Reply(whole, controls=[Button(_("Take my name off"), set_named.to(0))]))
