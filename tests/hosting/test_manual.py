"""Nothing that a user can type is missing from the manual."""

import re
import tomllib
from pathlib import Path

import click
import pytest

from app.campaign.pictures import pixels
from app.campaign.storage import schema
from app.cli import main
from app.pages.codec import MAX_PAGE_BYTES
from app.rules import inputs
from app.settings import Settings
from app.web.http import guard
from search_index import MAX_QUERY_LENGTH
from tests.hosting.reference import START, reference
from wiki_sync.markup.reading import MAX_LIST_DEPTH

ROOT = Path(__file__).parents[2]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_every_command_is_documented_with_its_options():
    rows = dict(
        re.findall(r"^\| `([a-z-]+)([^`]*)` \|", read("docs/commands.md").partition("## Settings")[0], re.M)
    )
    documented = {name: set(re.findall(r"--[\w-]+", usage)) for name, usage in rows.items()}
    assert documented == {
        name: {each.opts[-1] for each in command.params if isinstance(each, click.Option)} - {"--data"}
        for name, command in main.commands.items()
    }


def test_every_setting_is_documented_and_has_an_example_that_works():
    settings = read("docs/commands.md").partition("## Settings")[2]
    assert re.findall(r"^\| `(\w+)` \|", settings, re.M) == list(Settings.model_fields)
    example = tomllib.loads(re.sub(r"^#(?=\w)", "", read("config/tablekeep.toml"), flags=re.M))
    assert ["data", *example] == list(Settings.model_fields)
    assert Settings(**example).prefix == "/tablekeep"


def test_every_action_is_documented():
    assert read("docs/api.md").partition(START)[2] == reference(), "Run `make docs`."


@pytest.mark.parametrize(
    ("what", "figure"),
    [
        ("A page", f"{MAX_PAGE_BYTES // 10**6} MB"),
        ("Pages in a campaign", f"{schema.MOST_PAGES:,}"),
        ("A name", f"{inputs.NAME_LENGTH} "),
        ("A question, an answer or another line", f"{inputs.LINE_LENGTH:,}"),
        ("A description or a note", f"{inputs.PROSE_LENGTH:,}"),
        ("A picture's file", f"{pixels.MAX_BYTES // 10**6} MB"),
        ("A picture's pixels", f"{pixels.MAX_PIXELS // 10**6} million"),
        ("A search", f"{MAX_QUERY_LENGTH} "),
        ("Lists inside lists", f"{MAX_LIST_DEPTH} "),
        ("An address", f"{guard.LONGEST_ADDRESS:,}"),
        ("A request without a picture", f"{guard.MOST_BODY_BYTES // 10**6} MB"),
        ("Requests from one address", f"{Settings().requests_per_minute:,}"),
    ],
)
def test_the_stated_limits_are_the_real_ones(what, figure):
    assert f"| {what} | {figure}" in read("docs/limits.md")
