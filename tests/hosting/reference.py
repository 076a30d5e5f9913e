"""Writes the reference of actions at the end of docs/api.md. Run it with `make docs`."""

import inspect
from pathlib import Path

from app.web.http.controls import controls_of
from app.web.http.openapi import games_by_action

MANUAL = Path(__file__).parents[2] / "docs/api.md"
START = "<!-- `make docs` writes everything below from the code. -->\n"
HEADINGS = {
    ("Panorama", "Byzantine", "Any"): "Actions of every campaign",
    ("Byzantine", "Any"): "Actions of Byzantine and Any",
    ("Any",): "Any's actions",
    ("Panorama",): "Panorama's actions",
    ("Byzantine",): "Byzantine's actions",
}


def described(control):
    name = f"**`{control.name}`**" if control.required else f"`{control.name}`"
    schema = control.schema
    if "" in control.parts:
        return f"{name} (list)"
    if control.parts:
        parts = ", ".join(map(described, control.parts.values()))
        return f"{name} ({'rows of' if schema['type'] == 'array' else 'with'} {parts})"
    kind = {"integer": "number", "boolean": "true or false"}.get(schema.get("type"))
    kind = " / ".join(map(str, schema.get("enum", ()))) or kind
    return f"{name} ({kind})" if kind else name


def reference():
    lines = []
    for games, heading in HEADINGS.items():
        lines += ["", f"## {heading}", "", "| Action | What it does | Inputs |", "|---|---|---|"]
        for action in (action for action, its in games_by_action().items() if tuple(its) == games):
            inputs = ", ".join(map(described, controls_of(action).values()))
            lines.append(f"| `{action.action}` | {' '.join(inspect.getdoc(action).split())} | {inputs} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    written_by_hand = MANUAL.read_text(encoding="utf-8").partition(START)[0]
    MANUAL.write_text(written_by_hand + START + reference(), encoding="utf-8")
