"""Every route and every action, as the app has them registered today."""

import re
from typing import NamedTuple

from app.web.controls import controls_of
from app.web.visit import IN_CAMPAIGN

_PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    method: str
    rule: str

    @property
    def in_campaign(self):
        return IN_CAMPAIGN in self.rule

    @property
    def name(self):
        """As the manual lists it: the same for a screen and its twin, and with no `/c/<campaign>/`."""
        path = _PLACEHOLDER.sub(r"<\1>", self.rule.removeprefix("/api")).removeprefix(f"{IN_CAMPAIGN}/")
        return f"{'' if self.method == 'GET' else self.method} {path or '.'}".strip()

    def path(self, **values):
        return _PLACEHOLDER.sub(lambda match: str(values.get(match[1], "x")), self.rule)


def routes(app):
    rules = app.url_map.iter_rules()
    return sorted(Route(method, each.rule) for each in rules for method in each.methods - {"HEAD", "OPTIONS"})


def least_input(action):
    """Flat values that get an action past the check of its input, and as far as the check of rights."""

    def values(control, name):
        schema = control.schema
        if control.parts:
            row = f"{name}.0" if schema.get("type") == "array" else name
            for part in control.parts.values():
                if part.required or not part.name:
                    yield from values(part, f"{row}.{part.name}".rstrip("."))
        elif "enum" in schema:
            yield name, schema["enum"][0]
        else:
            least = {"integer": max(schema.get("minimum", 0), 0), "boolean": "true"}
            yield name, "2027-01-01" if control.kind == "date" else least.get(schema.get("type"), "x")

    controls = controls_of(action)
    return dict(pair for name, each in controls.items() if each.required for pair in values(each, name))
