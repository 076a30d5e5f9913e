"""Where notices go, what has been sent, and when each seat last looked.

The file lies outside the campaign's folder. So no backup or export holds an address, and a restore sends
nothing twice.
"""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.campaign.storage.data_folder import write_private


class _Kept(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Channel(_Kept):
    address: str = Field(repr=False)
    service: str
    since: float
    links: list[str] = []
    """The seat's invite links when it was set. Once none is left, whoever set it has no seat."""
    sessions: list[str] = []
    """Those that it was told of."""
    tried: float = 0
    failures: int = 0


class Person(_Kept):
    channel: Channel | None = None
    told: list[str] = []
    """The keys of the waiting moves that they were told of."""
    looked: float = 0
    left: float = 0
    back: float = 0
    """With `left`, their last long absence."""


class Book(_Kept):
    group: Channel | None = None
    minutes: int = 10
    """How long a move waits before anybody is told."""
    home: str = ""
    """The campaign's address, if other devices can reach it."""
    people: dict[str, Person] = {}
    """By folded name."""


def path_for(campaign_folder: Path) -> Path:
    return campaign_folder.parent.parent / "notices" / f"{campaign_folder.name}.json"


def read(path: Path) -> Book:
    """A file that is missing or damaged holds no address, and the screen then asks for one."""
    with suppress(OSError, ValidationError):
        return Book.model_validate_json(path.read_bytes())
    return Book()


def write(path: Path, text: str) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    write_private(path, text)
