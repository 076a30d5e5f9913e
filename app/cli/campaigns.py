"""Commands that bring a campaign in, and keep it in step with its wiki."""

import os
from pathlib import Path

import click

from app.cli.options import CouldNotRun, Refused, data_option, json_option

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_FOLDER)
@json_option
@data_option
def check(folder: Path, as_json: bool) -> None:
    """Run the rules on a folder of pages. Nothing is changed."""
    from app.campaign.adopting.folders import BroughtFolder
    from app.campaign.storage.data_folder import CannotOpen
    from app.cli.printing import print_report
    from app.rules.games import report
    from wiki_sync.errors import SyncError

    try:
        world = BroughtFolder.read(folder).world()
    except (CannotOpen, SyncError) as error:
        raise CouldNotRun(str(error)) from None
    print_report(report(world), as_json=as_json)


@click.command("import")
@click.argument("folder", type=_FOLDER)
@data_option
def import_(folder: Path) -> None:
    """Copy a folder of pages in as a campaign, named after the folder."""
    from app.cli.api import open_api

    with open_api() as api:
        imported = api.call("/import", {"folder": str(folder.resolve())})
    click.echo(f"Imported {imported['pages']} pages as the campaign {imported['campaign']}.")


@click.command()
@click.argument("campaign")
@click.argument("url")
@click.option("--user", default="", metavar="NAME", help="An account on the wiki that no person edits with.")
@click.option(
    "--keep-both", is_flag=True, help="If different pages are in the way, keep both versions of each."
)
@data_option
def connect(campaign: str, url: str, user: str, keep_both: bool) -> None:
    """Put a campaign on a wiki, or take up one that is already there.

    URL is any address of the wiki, or the word "folder" to leave the wiki. The password is asked for, unless
    TABLEKEEP_WIKI_PASSWORD has it.
    """
    from app.cli.api import open_api

    asked = {
        "campaign": campaign,
        "url": url,
        "user": user,
        "password": ask_password(user),
        "keep_both": keep_both,
    }
    with open_api() as api:
        connected = api.follow(api.call("/connect", asked))
    for page_id, line, source in connected["unconverted"]:
        click.echo(f"{page_id}, line {line}: kept as plain text: {source}")
    if connected["differences"]:
        click.echo(f"These parts of the report have changed: {', '.join(connected['differences'])}.")
    if not connected["complete"]:
        raise Refused(f"Connected, but some pages are waiting. `tablekeep sync {campaign}` says why.")
    click.echo(f"{campaign} is connected, and nothing is waiting.")


def ask_password(user: str) -> str:
    if not user:
        return ""
    return os.environ.get("TABLEKEEP_WIKI_PASSWORD") or str(
        click.prompt("Password", hide_input=True, err=True)
    )


@click.command()
@click.argument("campaign")
@click.option("--accept-vanishing", is_flag=True, help="Believe that many missing pages were deleted.")
@data_option
def sync(campaign: str, accept_vanishing: bool) -> None:
    """Sync once. It exits with 0 only when nothing is left waiting."""
    from app.cli.api import in_campaign, open_api

    with open_api() as api:
        synced = api.call(in_campaign(campaign, "sync?accept_vanishing" if accept_vanishing else "sync"), {})
    click.echo(f"Pages received: {synced['received']}. Sent: {synced['sent']}.")
    for each in synced["waiting"]:
        click.echo(f"{each['page']}: {each['status']}. {each['reason']}")
    for each in synced["pictures"]:
        click.echo(f"{each['page_id']}: the picture {each['name']}: {each['reason']}")
    if not synced["complete"]:
        raise Refused(synced["trouble"] or "Some pages are still waiting.")
