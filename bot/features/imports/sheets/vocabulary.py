"""The words that clubs put in headers, in English and Russian, and what one header says by itself."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.text.names import name_key


def _meanings(**spellings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


# Whole headers, written without spaces or punctuation.
_WHOLE = _meanings(
    date="date day played playedat playedon dateplayed matchdate gamedate eventdate tourneydate tournamentdate when "
    "datetime timestamp createdat created utcdate dateandtime дата день когда датаигры датаматча дататурнира "
    "датаивремя датавремя отметкавремени",
    time="time starttime utctime время",
    match="match game lobby matchid gameid lobbyid matchno gameno lobbyno matchnumber gamenumber lobbynumber "
    "матч игра лобби партия номерматча номеригры номерлобби номерпартии idматча idигры",
    number="no n nr num number index номер noпп пп",
    event="event tournament tourney eventname tournamentname eventid tournamentid турнир событие этап названиетурнира",
    place="place position pos rank finish placement placing finishingplace finishposition finishingposition "
    "finalplace standing место позиция занятоеместо",
    result="result outcome res wl wld wdl winloss ftr matchresult gameresult результат исход итог",
    draw="draw tie isdraw drawn ничья",
    rating="rating elo mmr elorating startingrating initialrating currentrating startrating startingelo currentelo "
    "рейтинг эло ммр начальныйрейтинг стартовыйрейтинг текущийрейтинг",
    earned="earned",
    matches="matches games gamesplayed matchesplayed gp mp матчи матчей игры игр партий сыграно сыграноматчей "
    "количествоигр колвоигр",
    buy_in="buyin entryfee fee байин взнос",
    entries="entries totalentries входов",
    rebuy_price="rebuyprice rebuycost ценаребая",
    addon_price="addonprice addoncost ценааддона",
    format="format формат",
    prize_pool="prizepool pool призовойфонд фонд",
    field_size="fieldsize field entrants участников игроков числоигроков",
    paid_places="paidplaces placespaid призовыхмест призовыеместа",
    multiplier="multiplier множитель коэффициент",
    knockouts="knockouts knockout kos ko bounties eliminations kills нокауты нокаутов баунти",
    rebuys="rebuys rebuy ребаи ребай ребаев",
    addons="addons addon аддоны аддон аддонов",
    reentries="reentries reentry реэнтри риэнтри повторныевходы",
    round="round раунд",
    winnings="winnings prize prizemoney payout cash выигрыш приз призовые",
    bullets="bullets buyins входы",
    spent="spent cost потрачено",
    score1="fthg hg gf goalsfor pointsfor забито",
    score2="ftag ag ga goalsagainst pointsagainst пропущено",
)
_NOUNS = _meanings(
    player="player p name nick nickname user username member participant competitor fighter "
    "игрок игрока имя ник никнейм участник участника фио фамилия",
    team="team t side pair players club команда команды пара пары сторона игроки",
    role="partner teammate offense offence defense defence attack attacker forward striker goalie keeper front back "
    "партнер напарник нападающий защитник вратарь",
    score="score scores goals games sets legs frames wins счет голы мячи сеты",
    points="points pts очки",
    set="set game сет партия гейм",
    place="place место",
    id="id discord discordid",
    filler="of the for s final full match st nd rd th no е й ое ый ой ье матча",
)
# Labels that tell the sides apart.
LABELS = _meanings(
    winner="winner winners winning won w victor победитель победители победителя выиграл",
    loser="loser losers looser loosers losing lost l проигравший проигравшие проигравшего проиграл",
    home="home host hosts хозяева хозяев хозяин дома",
    away="away visitor visitors visiting guest guests road гости гостей гость",
    white="white белые белых белыми",
    black="black черные черных черными",
    red="red красные красных",
    blue="blue синие синих",
    yellow="yellow желтые желтых",
    green="green зеленые зеленых",
    orange="orange",
    left="left",
    right="right",
    challenger="challenger претендент",
    opponent="opponent opp challenged defender rival versus vs against соперник соперника противник оппонент",
    a="a а",
    b="b б в",
)
_ORDINALS = {
    word: str(number)
    for number, words in enumerate(
        [
            "first one первый первое первая первого",
            "second two второй второе вторая второго",
            "third three третий третье",
            "fourth four четвертое",
            "fifth пятое",
            "sixth шестое",
            "seventh седьмое",
            "eighth восьмое",
        ],
        1,
    )
    for word in words.split()
}
# These head the two sides of a match, or count one player's wins and losses.
_TALLIES = {"w", "l", "won", "lost", "выиграл", "проиграл"}
_PLACE_NUMBER = re.compile(r"#?\d+(?: ?-?(?:st|nd|rd|th|е|ое|ье))?\.?")
_CAMEL_HUMP = re.compile(r"(?<=[a-zа-я])(?=[A-ZА-Я])")
_REMARK = re.compile(r"\([^)]*\)|\[[^]]*\]")
_WORD = re.compile(r"\d+|[^\W\d_]+")
MAX_HEADER_LENGTH = 80


class Heading(NamedTuple):
    """`labels` tell a column from others of its noun, side first: "Team B player 1" has ("b", "1")."""

    noun: str
    labels: tuple[str, ...] = ()


def heading(header: str) -> Heading | None:
    """None for a header with any unknown word, so that "Player 1 Elo Before" is not taken for a player."""
    if len(header) > MAX_HEADER_LENGTH:
        return None
    return _heading(header) or _heading(_REMARK.sub("", header)) or _heading(_CAMEL_HUMP.sub(" ", header))


@lru_cache(maxsize=4096)
def _heading(header: str) -> Heading | None:
    key = name_key(header)
    words = _WORD.findall(key)
    if whole := _WHOLE.get("".join(words)):
        return Heading("score", (whole[-1],)) if whole.startswith("score") else Heading(whole)
    if key in _TALLIES:
        return Heading("tally", (LABELS[key],))
    if key == "#":
        return Heading("number")
    if _PLACE_NUMBER.fullmatch(key) or key in _ORDINALS:
        return Heading("place", (_ORDINALS.get(key, words[0]),))
    if not words or not all(
        word.isdecimal() or word in _NOUNS or word in LABELS or word in _ORDINALS for word in words
    ):
        return None
    nouns = {_NOUNS[word] for word in words if word in _NOUNS}
    labels = _labels(words)
    if "id" in nouns and "match" in words:
        return None
    # A letter before a number is a score, as in "S1"; after a word, it is a possessive.
    if words[0] == "s" and labels:
        return Heading("score", labels)
    if "set" in nouns and labels and labels[0].isdecimal():
        return Heading("set", labels)
    for noun in ("id", "score", "points", "place", "role", "player", "team"):
        if noun in nouns:
            return Heading(noun, labels)
    return Heading("team", labels) if labels and not labels[0].isdecimal() else None


def _labels(words: list[str]) -> tuple[str, ...]:
    found: list[tuple[bool, str]] = []
    for before, word in zip(["", *words], words, strict=False):
        if label := word if word.isdecimal() else LABELS.get(word) or _ORDINALS.get(word):
            names_side = _NOUNS.get(before) == "team" or (len(label) > 1 and not label.isdecimal())
            found.append((names_side, label))
    return tuple(label for _names_side, label in sorted(found, key=lambda item: not item[0]))
