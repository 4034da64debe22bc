"""One module for each command or group, with a Typer `app`. They import heavy libraries late, so `--help` is quick."""
