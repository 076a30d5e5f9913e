"""The write-up's form: its flat fields as the action's inputs, which are also what a draft keeps."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from werkzeug.exceptions import BadRequest

from app.rules.offers import Offer

_WORDS = ("session", "notes", "date", "title", "was_title", "was_notes")
_BY_KEY = ("names", "made_by", "reword")
_LISTS = ("unlinked", "leave_out")
MYSTERY = "key"
"""The one control that gives two inputs: a question's key, and then its page."""


@dataclass
class WriteUpForm:
    typed: dict[str, Any]
    """All but the changes."""
    rows: dict[int, dict[str, Any]] = field(default_factory=dict)
    """The changes, under numbers that stay when another is removed."""

    @classmethod
    def of(cls, inputs: Mapping[str, Any]) -> "WriteUpForm":
        typed = {name: value for name, value in inputs.items() if name != "changes"}
        return cls(typed, dict(enumerate(inputs.get("changes", ()))))

    @classmethod
    def posted(cls, flat: Mapping[str, str]) -> "WriteUpForm":
        form = cls({name: flat[name].replace("\r\n", "\n") for name in _WORDS if name in flat})
        if "story" in flat:  # As `publish-session` calls the notes.
            form.typed.setdefault("notes", flat["story"])
        if flat.get("with_play"):
            form.typed["with_play"] = flat["with_play"] == "true"
        for name, value in flat.items():
            group, _, rest = name.partition(".")
            if group in _BY_KEY and value:
                form.typed.setdefault(group, {})[rest] = value
            elif group in _LISTS:
                form.typed.setdefault(group, []).append(value)
            elif group == "changes":
                form._take(rest, value)
        return form

    def _take(self, path: str, value: str) -> None:
        number, _, name = path.partition(".")
        try:
            row = self.rows.setdefault(int(number), {"action": "", "inputs": {}})
            if name == "rest":
                row["inputs"] = {**json.loads(value), **row["inputs"]}
        except (ValueError, TypeError):
            raise BadRequest("That is not the write-up's form.") from None
        if name == "rest" or value in ("", "false"):
            return
        if name in ("action", "as", "override"):
            row[name] = value
        elif name == MYSTERY:
            row["inputs"][MYSTERY], _, row["inputs"]["page"] = value.partition(" ")
        else:
            row["inputs"][name] = value

    def add(self, offer: Offer) -> None:
        self.rows[max(self.rows, default=-1) + 1] = {"action": offer.action, "inputs": dict(offer.given)}

    def filled(self, offers: Mapping[str, Offer]) -> list[int]:
        """The rows in which something was typed, or chosen that was not chosen from the start."""
        return [
            number
            for number, row in self.rows.items()
            if row["action"] not in offers
            or row.get("inputs", {}).keys() - {"kind", *offers[row["action"]].given}
        ]

    def inputs(self, numbers: list[int] | None = None) -> dict[str, Any]:
        changes = [self.rows[number] for number in (self.rows if numbers is None else numbers)]
        return self.typed | {"changes": changes}
