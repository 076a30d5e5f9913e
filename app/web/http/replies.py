"""The replies that programs may rely on. The API's description is made from these, and tested against it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from wiki_sync.backends.diagnose import Check
from wiki_sync.picture_queue import PictureProblem
from wiki_sync.rows import Status


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Reason(Reply):
    rule: str
    """A short name for the cause, such as `not-allowed`, `input` or a rule of the game."""
    message: str
    field: str
    """The input at fault, if there is one."""
    overridable: bool
    """The GM may send it again with `override`."""


class Error(Reply):
    error: Reason


class Health(Reply):
    status: Literal["ok", "degraded"]


class Done(Reply):
    change: int
    """What the action `undo` takes."""
    summary: str
    page: str


class Finding(Reply):
    severity: Literal["error", "warning"]
    rule: str
    page: str
    line: int
    message: str


class Mystery(Reply):
    page: str
    asked_by: str
    question: str


class Denizen(Reply):
    net_energy: int


class Report(Reply):
    """Every campaign has `findings`. The rest is there where its game has it."""

    findings: list[Finding]
    balances: dict[str, int | None] = {}
    experts: dict[str, list[str]] = {}
    mysteries: list[Mystery] = []
    conflicts: dict[str, dict[str, int]] = {}
    denizens: dict[str, Denizen] = {}


class Hit(Reply):
    page: str
    title: str


class Found(Reply):
    results: list[Hit]
    answer: str | None
    """The record's own answer, as plain text."""


class Version(Reply):
    version: str


class Link(Reply):
    url: str


class Invite(Link):
    name: str
    token: str
    only_here: bool
    """The link opens on the server's own machine, and on no other."""


class Uploaded(Reply):
    picture: str


class Listed(Reply):
    id: str
    title: str


class Campaigns(Reply):
    campaigns: list[Listed]


class Started(Reply):
    campaign: str


class Imported(Started):
    pages: int


class Job(Reply):
    id: str
    stage: str
    done: int
    total: int
    finished: bool
    error: str
    result: JsonValue


class Examined(Reply):
    checks: list[Check]


class Waiting(Reply):
    page: str
    status: Status
    reason: str


class Synced(Reply):
    complete: bool
    received: int
    sent: int
    trouble: str | None
    waiting: list[Waiting]
    pictures: list[PictureProblem]
