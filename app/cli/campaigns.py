"""Commands that bring a campaign in, and keep it in step with its wiki."""

import os
from pathlib import Path

import click

from app import games
from app.cli.options import CouldNotRun, Refused, data_option, json_option

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_game_option = click.option(
    "--game",
    type=click.Choice(games.NAMES, case_sensitive=False),
    help="Otherwise the one that the pages name, or none.",
)
_gm_option = click.option("--gm", default="", metavar="NAME", help="Otherwise whoever the pages name.")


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
@_game_option
@_gm_option
@data_option
def import_(folder: Path, game: str | None, gm: str) -> None:
    """Copy a folder in as a campaign, named after the folder.

    It may hold Tablekeep's own pages, its export, or any Markdown, such as an Obsidian vault.
    """
    from app.cli.api import open_api
    from app.cli.surveys import print_survey

    with open_api() as api:
        imported = api.call("/import", {"folder": str(folder.resolve()), "game": game, "gm": gm})
    if "groups" in imported:
        print_survey(imported)
    click.echo(f"Imported {imported['pages']} pages as the campaign {imported['campaign']}.")


@click.command()
@click.argument("campaign")
@click.argument("url")
@click.option(
    "--user", required=True, metavar="NAME", help="An account on the wiki that no person edits with."
)
@click.option("--from", "within", default="", metavar="PLACE", help="Only one namespace, prefix or category.")
@_game_option
@_gm_option
@click.option("--yes", is_flag=True, help="Adopt it. Without this, nothing is written.")
@json_option
@data_option
def adopt(
    campaign: str, url: str, user: str, within: str, game: str | None, gm: str, yes: bool, as_json: bool
) -> None:
    """Survey the wiki that a group already has, and show what Tablekeep would make of it.

    URL is the address of any of its pages. The password is asked for, unless TABLEKEEP_WIKI_PASSWORD has it.
    """
    from app.cli.api import open_api
    from app.cli.printing import print_json
    from app.cli.surveys import print_survey

    asked = {"campaign": campaign, "url": url, "user": user, "password": ask_password(user), "within": within}
    with open_api() as api:
        job = api.call("/adopt", asked)
        found = api.follow(job)
        found |= {"game": game or found["game"], "gm": gm or found["gm"], "adopted": yes}
        if yes:
            found |= api.follow(api.call(f"/adopt/{job['id']}", {"game": game, "gm": gm}))
    if as_json:
        print_json(found)
    else:
        print_survey(found)
    if found["problem"]:
        raise Refused(found["problem"])
    if yes and not as_json:
        click.echo(f"Adopted as the campaign {found['campaign']}, with {found['pages']} pages.")
    elif not as_json:
        click.echo("Nothing was written. Add --yes to adopt it, or use the browser to change a row first.")


@click.command()
@click.argument("campaign")
@json_option
@data_option
def pages(campaign: str, as_json: bool) -> None:
    """List a campaign's pages, each with its kind and its title on the wiki."""
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_json
    from app.cli.surveys import print_columns

    with open_api() as api:
        listed = api.call(in_campaign(campaign, "pages"))
    if as_json:
        print_json(listed)
    else:
        print_columns(
            [[each[key] for key in ("kind", "title", "page", "wiki_title")] for each in listed["pages"]]
        )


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
    _print_pictures(connected["pictures"])
    if not connected["complete"]:
        raise Refused(f"Connected, but some pages are waiting. `tablekeep sync {campaign}` says why.")
    missing = len(connected["pictures"])
    outcome = f"but {missing} of its pictures did not arrive" if missing else "and nothing is waiting"
    click.echo(f"{campaign} is connected, {outcome}.")


def _print_pictures(problems: list[dict[str, str]]) -> None:
    from app.cli.printing import printable

    for each in problems:
        click.echo(printable(f"{each['page_id']}: the picture {each['name']}: {each['reason']}"))


def ask_password(user: str) -> str:
    if not user:
        return ""
    return os.environ.get("TABLEKEEP_WIKI_PASSWORD") or str(
        click.prompt("Password", hide_input=True, err=True)
    )


@click.command()
@click.argument("campaign")
@click.option(
    "--accept-vanishing",
    is_flag=True,
    help="Believe the wiki where it has lost, rolled back or overwritten many pages.",
)
@data_option
def sync(campaign: str, accept_vanishing: bool) -> None:
    """Sync once. It exits with 0 only when nothing is left waiting."""
    from app.cli.api import in_campaign, open_api

    with open_api() as api:
        synced = api.call(in_campaign(campaign, "sync?accept_vanishing" if accept_vanishing else "sync"), {})
    click.echo(f"Pages received: {synced['received']}. Sent: {synced['sent']}.")
    for each in synced["waiting"]:
        click.echo(f"{each['page']}: {each['status']}. {each['reason']}")
    _print_pictures(synced["pictures"])
    if not synced["complete"]:
        raise Refused(synced["trouble"] or "Some pages are still waiting.")
