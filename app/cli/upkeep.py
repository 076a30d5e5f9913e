"""Commands that test a wiki, and make and restore backups."""

import shlex
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli.campaigns import ask_password
from app.cli.options import CouldNotRun, Refused, current_settings, data_option, json_option

if TYPE_CHECKING:
    from app.campaign.backups.backups import Backup
    from app.cli.api import Api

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

    Each is checked first. The wiki's password is left out.
    If FILE is a folder or left out, the file is named after the date and time.
    """
    from app.campaign.backups.backups import Backup, file_name
    from app.campaign.storage.data_folder import CannotOpen, explained

    file = file / file_name(names) if file.is_dir() else file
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
    click.echo(f"Saved {', '.join(made.names)} in {file}. It holds secrets: keep it private.")
    if made.left_out:
        raise Refused(f"Left out: {' '.join(made.left_out.values())}")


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
    import zipfile

    from wiki_sync import durable

    if not file.absolute().parent.is_dir():
        raise CouldNotRun(f"There is no folder {file.parent}.")
    durable.write(file, chunks, private=True)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        if not archive.testzip():
            return
    file.unlink()
    raise CouldNotRun(f"{file} did not read back as it was written, so it was removed. Check that disk.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_only_option
@click.option(
    "--replace", is_flag=True, help="Take the place of campaigns of the same names, and keep those."
)
@data_option
def restore(file: Path, names: tuple[str, ...], replace: bool) -> None:
    """Bring back the campaigns in a backup. What their wikis have gained since is merged in.

    A wiki's password is asked for, unless it is here already or TABLEKEEP_WIKI_PASSWORD has it.
    """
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
        for login in restored["need_password"]:
            _reconnect(api, login)
    if restored["left_out"]:
        raise Refused(printable(f"Left out: {' '.join(restored['left_out'].values())}"))


def _reconnect(api: "Api", login: dict[str, str]) -> None:
    """The campaign is restored whatever comes of this."""
    from app.cli.printing import printable

    campaign, url, user = login["campaign"], login["url"], login["user"]
    click.echo(printable(f"{campaign} needs the password of {user} at {url}."), err=True)
    try:
        api.follow(api.call("/connect", {**login, "password": ask_password(user)}))
    except (click.Abort, click.ClickException) as error:
        command = shlex.join(["tablekeep", "connect", campaign, url, "--user", user])
        click.echo(printable(f"{error} It does not sync until you run: {command}".strip()), err=True)
