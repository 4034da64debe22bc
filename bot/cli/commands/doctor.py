"""`ladderkeep doctor`."""

import asyncio

import typer

from bot.cli.data import DatabasePath
from bot.cli.output import AsJson, print_json, progress_bar

app = typer.Typer()


@app.command()
def doctor(db: DatabasePath = None, as_json: AsJson = False) -> None:
    """Check the settings, database, servers, backups, disk and fonts. It does not contact Discord."""
    from bot.app.doctor import Health, examine

    with progress_bar("Checking"):
        findings = asyncio.run(examine(db))
    if as_json:
        print_json([finding._asdict() for finding in findings])
    else:
        colours = {Health.OK: "green", Health.WARNING: "yellow", Health.FAILED: "red"}
        for subject, health, detail in findings:
            typer.echo(f"{typer.style(f'{health:<7}', colours[health])}  {subject:<8}  {detail}")
    if any(finding.health is Health.FAILED for finding in findings):
        raise typer.Exit(1)
