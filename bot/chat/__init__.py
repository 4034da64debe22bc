"""What cogs are written with: commands, replies, buttons and forms, all behind one permission check and one error
boundary."""

from bot.chat.access import Access
from bot.chat.call import Call, answer
from bot.chat.commands import command, completer
from bot.chat.controls import Button, MemberMenu, Menu, Option, Style, route
from bot.chat.reply import Card, Colour, Field, Reply, Upload, channel_mention, mention, role_mention

__all__ = [
    "Access",
    "Button",
    "Call",
    "Card",
    "Colour",
    "Field",
    "MemberMenu",
    "Menu",
    "Option",
    "Reply",
    "Style",
    "Upload",
    "answer",
    "channel_mention",
    "command",
    "completer",
    "mention",
    "role_mention",
    "route",
]
