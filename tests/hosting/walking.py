"""Every route and every action, as the app has them registered today."""

import re
from typing import NamedTuple

from app.web.http.controls import controls_of
from app.web.http.visit import IN_CAMPAIGN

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
            parts = list(control.parts.values())
            for part in [each for each in parts if each.required] or parts[:1]:
                yield from values(part, f"{row}.{part.name}".rstrip("."))
        elif "enum" in schema:
            yield name, schema["enum"][0]
        else:
            by_type = {"integer": max(schema.get("minimum", 0), 0), "number": 1, "boolean": "true"}
            by_kind = {"date": "2027-01-01", "page": "note/x"}
            yield name, by_kind.get(control.kind, by_type.get(schema.get("type"), "x"))

    controls, required = controls_of(action), action.model_json_schema().get("required", ())
    return dict(pair for name in required for pair in values(controls[name], name))
