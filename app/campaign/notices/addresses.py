"""Which addresses take notices, and sending one. An address is a secret: no message or log line has it."""

import logging
import re
import time
from enum import Enum, auto
from typing import TYPE_CHECKING

from app.rules.refusal import Refusal

if TYPE_CHECKING:
    from apprise import NotifyBase

ADDRESS_LENGTH = 1_000
_PART = r"[A-Za-z0-9_-]+"
_FIXED_HOSTS = {
    rf"(?:https|ntfys?)://ntfy\.sh/({_PART})": "ntfys://{}?mode=cloud",
    rf"(?:https://discord(?:app)?\.com/api/webhooks/|discord://)([0-9]+/{_PART})": "discord://{}",
    rf"(?:https://hooks\.slack\.com/services/|slack://)({_PART}/{_PART}/{_PART})": "slack://{}",
    rf"tgram://([0-9]+:{_PART}/-?[0-9]+)": "tgram://{}",
    r"pover://([A-Za-z0-9]+@[A-Za-z0-9]+)": "pover://{}",
}
"""All that a player may give. None can name a host, nor an option: some of those load a file or a URL."""
_LINK = re.compile(r"\S*(?:://|/join/|/host/)\S*")
_MARKS = str.maketrans({"@": "＠", "<": "‹", ">": "›", "[": "［", "]": "］"})


class Sent(Enum):
    TAKEN = auto()
    REFUSED = auto()
    UNANSWERED = auto()
    """It may have arrived."""


def checked(typed: str, *, trusted: bool) -> str:
    """The address as it is kept. Only the host is `trusted` to choose where the server connects."""
    address = typed.strip()
    if len(address) > ADDRESS_LENGTH:
        raise Refusal("address", f"An address has at most {ADDRESS_LENGTH:,} characters.", field="address")
    for pattern, form in _FIXED_HOSTS.items():
        if found := re.fullmatch(f"{pattern}/?", address):
            address, trusted = form.format(found[1]), True
            break
    if not trusted:
        message = (
            "Give an address at ntfy.sh, Discord, Slack, Telegram or Pushover, written as the list here "
            "shows it. For mail or a server of your own, ask the host to set it."
        )
        raise Refusal("address", message, field="address")
    if not _service(address):
        message = "That is no address that Apprise knows. Compare it with the examples here."
        raise Refusal("address", message, field="address")
    return address


def service_name(address: str) -> str:
    service = _service(address)
    return str(service.service_name) if service else "an unknown service"


def harmless(words: str) -> str:
    """People's words, unable to ping anybody or to carry a link, whichever chat they reach."""
    return _LINK.sub("(a link)", " ".join(words.split())).translate(_MARKS)


def send(address: str, title: str, body: str) -> Sent:
    """This waits for the network."""
    if not (service := _service(address)):
        return Sent.REFUSED
    from apprise import Apprise, NotifyFormat

    began = time.monotonic()
    if Apprise(service).notify(body, title, body_format=NotifyFormat.TEXT):
        return Sent.TAKEN
    # Apprise does not say why it failed, but a time-out shows on the clock.
    return Sent.REFUSED if time.monotonic() - began < service.socket_read_timeout else Sent.UNANSWERED


def _service(address: str) -> "NotifyBase | None":
    # Loading the library and its services takes longer than most commands do.
    from apprise import Apprise

    logging.getLogger("apprise").disabled = True  # It quotes addresses when they fail.
    try:
        return Apprise.instantiate(address)
    except ValueError:  # Its parser lets some of Python's own complaints through.
        return None
