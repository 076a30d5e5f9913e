"""Commands that test a wiki, and make and restore backups."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli.campaigns import ask_password
from app.cli.options import CouldNotRun, Refused, current_settings, data_option, json_option

if TYPE_CHECKING:
    from app.campaign.backups.backups import Backup

_only_option = click.option(
    "--campaign", "names", multiple=True, metavar="NAME", help="Only this campaign. It may be repeated."
)


@click.command()
@click.argument("campaign")
@click.argument("url", default="")
@click.option("--user", default="", metavar="NAME", help="With URL, the account to try.")
@json_option
@data_option
def doctor(campaign: str, url: str, user: str, as_json: bool) -> None:
    """Test a campaign's wiki, and name the setting to change.

    With URL, test that wiki before connecting the campaign to it. Nothing is changed on the wiki.
    """
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_json, printable

    if user and not url:
        raise CouldNotRun("--user goes with a wiki's address. Without both, the stored account is tested.")
    asked = {"campaign": campaign, "url": url, "user": user, "password": ask_password(user)}
    with open_api() as api:
        found = api.call("/doctor", asked) if url else api.call(in_campaign(campaign, "doctor"), {})
    if as_json:
        print_json(found)
    else:
        for check in found["checks"]:
            click.echo(printable(f"{'ok' if check['ok'] else 'FAILED':8}{check['name']:9}{check['message']}"))
    if not all(check["ok"] for check in found["checks"]):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("file", default=".", type=click.Path(path_type=Path))
@_only_option
@data_option
def backup(file: Path, names: tuple[str, ...]) -> None:
    """Save every campaign in one file, secrets and unsent work included. The server may be running.

    If FILE is a folder or left out, the file is named after the date and time.
    """
    from app.campaign.backups.backups import Backup, file_name
    from app.campaign.storage.data_folder import CannotOpen, explained

    file = file / file_name() if file.is_dir() else file
    if file.exists():
        raise Refused(f"{file} is there already. Choose another name, or give a folder.")
    data = current_settings().data
    try:
        with explained(data):
            made = Backup(data, names)
        with closing(made), explained(file.absolute().parent):
            _write(file, _with_progress(made))
    except CannotOpen as error:
        raise CouldNotRun(str(error)) from None
    click.echo(f"Saved {', '.join(made.names)} in {file}. It holds secrets and passwords: keep it private.")


def _with_progress(made: "Backup") -> Iterator[bytes]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Packing", total=made.total)
        for chunk in made:
            yield chunk
            bar.update(task, completed=made.done)


def _write(file: Path, chunks: Iterator[bytes]) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    import tempfile

    descriptor, partial = tempfile.mkstemp(".partial", file.name, file.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(descriptor)
        Path(partial).replace(file)
    finally:
        Path(partial).unlink(missing_ok=True)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_only_option
@click.option(
    "--replace", is_flag=True, help="Take the place of campaigns of the same names, and keep those."
)
@data_option
def restore(file: Path, names: tuple[str, ...], replace: bool) -> None:
    """Bring back the campaigns in a backup. What their wikis have gained since is merged in."""
    from app.cli.api import open_api
    from app.cli.printing import printable

    asked = {"file": str(file.resolve()), "campaigns": names, "replace": replace}
    with open_api() as api:
        job = api.call("/restore", asked)
        try:
            restored = api.follow(job)
        except CouldNotRun as error:
            raise Refused(error.message) from None
    click.echo(printable(f"Restored {', '.join(restored['campaigns'])}, as of {restored['made']}."))
    for folder in restored["set_aside"]:
        click.echo(f"What it replaced is in {folder}.")
