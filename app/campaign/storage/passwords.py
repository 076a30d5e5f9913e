"""The passwords of a campaign's wikis. Each is filed under its wiki's address, so none goes to another."""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from app.campaign.storage.data_folder import write_private

PASSWORDS = "wiki-password.json"


def read(folder: Path) -> dict[str, str]:
    """A file that is missing or damaged holds none, and the host is then asked for the password again."""
    with suppress(OSError, ValidationError):
        return TypeAdapter(dict[str, str]).validate_json((folder / PASSWORDS).read_bytes())
    return {}


def keep(folder: Path, address: str, password: str) -> None:
    write_private(folder / PASSWORDS, json.dumps(read(folder) | {address: password}))
