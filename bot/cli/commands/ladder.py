"""`ladderkeep leaderboard` and `ladderkeep verify`."""

import asyncio
from datetime import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.data import DatabasePath, GuildId, LadderName, open_core, operator, pick_ladder
from bot.cli.files import OutputFile, Overwrite, png_file
from bot.cli.output import AsJson, print_json, print_table, progress_bar
from bot.errors import UserError
from bot.features.ladders.model import Sort, Sorting
from bot.i18n import DEFAULT_LANGUAGE, Translator, raw

if TYPE_CHECKING:
    from bot.features.ladders.verify import Verdict

app = typer.Typer()


@app.command()
def leaderboard(
    ladder: LadderName = None,
    at: Annotated[str | None, typer.Option(metavar="DATE", help="The table at the end of a day: 2026-03-14.")] = None,
    sort: Annotated[Sort | None, typer.Option(help="Order it by something other than rating.")] = None,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the top ten into this file.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Show a ladder's table."""
    rows = asyncio.run(_table(db, guild, ladder, at, sort, png_file(png, overwrite, db)))
    header, say = ["#", "Player", "Rating", "Decay", "Matches", "W–L–D"], Translator(DEFAULT_LANGUAGE)
    if as_json:
        print_json(rows)
    elif sort in (None, Sort.MATCHES):
        print_table(header, map(_cells, rows), left=(1,))
    elif sort:
        sorting = Sorting(sort)
        cells = ([*_cells(row), say(sorting.words(row["figure"]))] for row in rows)
        print_table([*header, say(sorting.column)], cells, left=(1,))


@app.command()
def verify(
    repair: Annotated[bool, typer.Option("--repair", help="Rebuild the ratings that differ.")] = False,
    as_json: AsJson = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Refold every ledger, and compare the result with the stored ratings."""
    verdicts = asyncio.run(_verify(db, guild, repair))
    faulty = [verdict for verdict in verdicts if verdict.problems]
    if as_json:
        ladders = [
            {
                "guild": each.ladder.guild_id,
                "ladder": each.ladder.name,
                "matches": each.matches,
                "problems": each.problems,
            }
            for each in verdicts
        ]
        print_json({"ok": not faulty, "ladders": ladders})
    else:
        for verdict in faulty:
            typer.echo(f"{verdict.ladder.name} (server {verdict.ladder.guild_id}): {'; '.join(verdict.problems)}")
        if not faulty:
            matches = sum(verdict.matches for verdict in verdicts)
            typer.echo(f"OK: every stored rating equals its ledger. Ladders: {len(verdicts):,}. Matches: {matches:,}.")
    if faulty:
        raise UserError(raw("Some stored ratings differ from their ledger. Rebuild them with --repair."))


async def _table(
    db: Path | None, guild: int | None, name: str | None, day: str | None, sort: Sort | None, png: OutputFile | None
) -> list[dict[str, Any]]:
    from bot.core import guilds
    from bot.features.ladders import listing, standings
    from bot.text.moments import read_moment

    async with open_core(db, dry_run=True) as core:
        ladder = await pick_ladder(core, await operator(core, guild), name)
        zone = (await guilds.settings(core, ladder.guild_id)).zone
        at = read_moment(day, core.now(), zone, time_of_day=time(23, 59, 59)) if day else None
        if png:
            from bot.features.ladders.pictures.leaderboard import LeaderboardPicture

            picture = LeaderboardPicture(DEFAULT_LANGUAGE, await standings.board(core, ladder, at=at, sort=sort))
            await asyncio.to_thread(lambda: png.write(picture.draw()))
        return [*(await listing.rows(core, ladder, sort, at=at)).values()]


def _cells(row: dict[str, Any]) -> list[str]:
    from bot.scoring.ratings.standing import whole

    decay = f"−{whole(row['decay'])}" if whole(row["decay"]) else ""
    record = f"{row['wins']}–{row['losses']}–{row['draws']}"
    rating = str(whole(row["rating"])) + (f" ± {row['deviation']:>3}" if "deviation" in row else "")
    return [str(row["rank"] or "–"), row["name"], rating, decay, str(row["matches"]), record]


async def _verify(db: Path | None, guild: int | None, repair: bool) -> "list[Verdict]":
    from bot.features.ladders import verify

    async with open_core(db, dry_run=not repair) as core:
        if guild is not None:
            await operator(core, guild)
        with progress_bar("Verifying") as progress:
            verdicts = await verify.verify(core, guild, progress)
            if repair and (faulty := [verdict.ladder for verdict in verdicts if verdict.problems]):
                for ladder in faulty:
                    await verify.repair(core, ladder)
                verdicts = await verify.verify(core, guild, progress)
    return verdicts
