"""Commands that play a campaign, or ask about it."""

from pathlib import Path
from urllib.parse import quote, urlencode

import click

from app.cli.options import CouldNotRun, data_option, json_option


@click.command()
@click.argument("campaign")
@json_option
@data_option
def status(campaign: str, as_json: bool) -> None:
    """Print a campaign's report, as `check` does for a folder."""
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_report

    with open_api() as api:
        print_report(api.call(in_campaign(campaign, "status")), as_json=as_json)


@click.command()
@click.argument("campaign")
@click.argument("query", nargs=-1, required=True)
@json_option
@data_option
def search(campaign: str, query: tuple[str, ...], as_json: bool) -> None:
    """Search a campaign: the record's answer if it has one, and then pages, best match first."""
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_found, print_json

    with open_api() as api:
        found = api.call(in_campaign(campaign, f"search?{urlencode({'q': ' '.join(query), 'wait': 1})}"))
    if as_json:
        print_json(found)
    else:
        print_found(found)


@click.command()
@click.argument("campaign")
@click.argument("action")
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--as", "seat", default="", metavar="NAME", help="The participant who does it.")
@json_option
@data_option
def do(campaign: str, action: str, inputs: tuple[str, ...], seat: str, as_json: bool) -> None:
    """Take any action.

    Rows are numbered from 0, as in traits.0.name=Strong. To upload a picture, give picture=@FILE.
    """
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_json, printable

    if unnamed := [each for each in inputs if "=" not in each]:
        raise CouldNotRun(f"Write each input as KEY=VALUE, which “{unnamed[0]}” is not.")
    values = dict(each.split("=", 1) for each in inputs)
    with open_api() as api:
        for key, value in values.items():
            if "picture" in key and value.startswith("@"):
                data = Path(value[1:]).read_bytes()
                values[key] = api.call(in_campaign(campaign, "pictures"), data, seat=seat)["picture"]
        done = api.call(in_campaign(campaign, f"actions/{quote(action, safe='')}"), values, seat=seat)
    if as_json:
        print_json(done)
    else:
        click.echo(printable(done["summary"]))


@click.command()
@click.argument("campaign")
@click.argument("name")
@click.option("--replace", is_flag=True, help="End the seat's earlier links, as for a lost phone.")
@json_option
@data_option
def invite(campaign: str, name: str, replace: bool, as_json: bool) -> None:
    """Print a link that seats a participant."""
    from app.cli.api import in_campaign, open_api
    from app.cli.printing import print_json

    with open_api() as api:
        link = api.call(in_campaign(campaign, "invite"), {"name": name, "replace": replace})
    if as_json:
        print_json({"url": link["url"], "token": link["token"]})
    else:
        click.echo(link["url"])
        if link["only_here"]:
            click.echo(
                "It opens on this computer only. For a phone, run `tablekeep serve --lan` first.", err=True
            )
