"""A campaign's report, and what a search found, on a terminal."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import click

from app import games


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def printable(line: str) -> str:
    """Pages are written by anyone, so their text must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in line)


def print_report(report: Mapping[str, Any], *, as_json: bool) -> None:
    """Print it, and exit with 1 if it has an error."""
    if as_json:
        print_json(report)
    else:
        for heading, lines in _sections(report):
            if lines:
                click.secho(heading, bold=True)
                click.echo("".join(f"  {printable(line)}\n" for line in lines))
    if any(finding["severity"] == "error" for finding in report["findings"]):
        raise click.exceptions.Exit(1)


def _sections(report: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for sections in games.declared("printing", "sections").values():
        yield from sections(report)
    yield (
        "Mysteries",
        ["{question} ({asked_by}, {page})".format(**each) for each in report.get("mysteries", [])],
    )
    findings = ["{page}, line {line}: {severity}: {message}".format(**each) for each in report["findings"]]
    yield "Findings", findings or ["None."]


def print_found(found: Mapping[str, Any]) -> None:
    """The record's answer to a search, and then its pages."""
    experts = (
        f"Expert in {field['trait']}: {each['character']['title']} {each['rating']}"
        for field in found["experts"]
        for each in field["experts"]
    )
    lines = [
        *(found["answer"].splitlines() if found["answer"] else experts),
        *(f"{hit['title']}  ({hit['page']})" for hit in found["results"]),
    ]
    click.echo("\n".join(map(printable, lines)) or "Nothing found.")
