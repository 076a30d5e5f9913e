"""How Tablekeep names itself to a wiki's host. Wiki farms ask for a way to reach whoever runs a program."""

from importlib.metadata import version

_contact = ""


def set_contact(contact: str) -> None:
    """For the whole process, as its one host is the one to be reached."""
    global _contact
    _contact = contact


def user_agent() -> str:
    product = f"Tablekeep/{version('tablekeep')}"
    return f"{product} ({_contact})" if _contact else product
