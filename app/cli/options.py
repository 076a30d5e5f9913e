"""What the commands share: two options, and two ways to fail."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from app.settings import Settings


class Refused(click.ClickException):
    exit_code = 1


class CouldNotRun(click.ClickException):
    exit_code = 2


def _remember_data(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["data"] = folder


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    expose_value=False,
    callback=_remember_data,
    help="The data folder. Otherwise TABLEKEEP_DATA, or the platform's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def current_settings(**options: object) -> Settings:
    from app import settings

    try:
        return settings.load(data=click.get_current_context().meta.get("data"), **options)
    except settings.BadSetting as error:
        raise CouldNotRun(str(error)) from None
