"""An action's form, from its schema: the controls to show, and their values gathered back into its input."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from app.rules.inputs import Input

Schema = Mapping[str, Any]
_LEFT_OUT = object()


@dataclass(frozen=True)
class Control:
    name: str
    kind: str
    """One named by `app.rules.inputs.control`, or text, number, date, choice, checkbox, rows or group."""
    label: str
    hint: str
    required: bool
    schema: Schema
    parts: dict[str, "Control"] = field(default_factory=dict)
    """The controls of a group or of each row. A list of plain values has one, with no name."""

    @property
    def nullable(self) -> bool:
        return {"type": "null"} in self.schema.get("anyOf", ())


@cache
def controls_of(model: type[Input]) -> dict[str, Control]:
    schema = model.model_json_schema()
    return _parts(schema, schema.get("$defs", {}))


@cache
def expectations(model: type[Input]) -> frozenset[str]:
    """The inputs that only say what the sender expects to find: those that are carried, and may be null."""
    carried = (each for each in controls_of(model).values() if each.kind == "hidden")
    return frozenset(each.name for each in carried if each.nullable and "x-subject" not in each.schema)


@cache
def beside_the_subject(model: type[Input]) -> frozenset[str]:
    """What a link may settle without making it another form: expectations, and the picture to start from."""
    pictures = (
        name for name, each in controls_of(model).items() if each.kind == "picture" and not each.required
    )
    return expectations(model).union(pictures)


def _parts(schema: Schema, definitions: Schema) -> dict[str, Control]:
    required = schema.get("required", ())
    properties = schema["properties"].items()
    return {name: _control(name, each, definitions, name in required) for name, each in properties}


def _control(name: str, outer: Schema, definitions: Schema, required: bool) -> Control:
    schema = _resolved(outer, definitions)
    parts = {}
    if items := schema.get("items"):
        row = _control("", items, definitions, required=False)
        parts = row.parts or {"": row}
    elif "properties" in schema:
        parts = _parts(schema, definitions)
    label = outer.get("title") or name.replace("_", " ")
    kind = _kind(schema)
    return Control(
        name=name,
        kind=kind,
        label=label.capitalize() if label.istitle() or label.islower() else label,
        hint=outer.get("description", ""),
        required=required and kind != "checkbox",
        schema=schema,
        parts=parts,
    )


def _resolved(schema: Schema, definitions: Schema) -> Schema:
    """The schema with its reference followed and its `| None` dropped."""
    if "$ref" in schema:
        return {**definitions[schema["$ref"].rpartition("/")[2]], **schema}
    if "anyOf" in schema:
        return {**_resolved(schema["anyOf"][0], definitions), **schema}
    return schema


def _kind(schema: Schema) -> str:
    if "enum" in schema and "x-control" not in schema:
        return "choice"
    by_type = {"integer": "number", "boolean": "checkbox", "array": "rows", "object": "group"}
    kind: str = schema.get("x-control") or schema.get("format") or by_type.get(schema.get("type", ""), "text")
    return kind


def rows_in(name: str, flat: Mapping[str, object]) -> int:
    """How many rows of a list a form shows: those with values, and at least one."""
    return len({key[len(name) :].split(".")[1] for key in flat if key.startswith(f"{name}.")}) or 1


def listed_under(flat: Mapping[str, str], name: str) -> list[str]:
    """The values of a list, such as the boxes that were ticked."""
    return [value for key, value in flat.items() if key.startswith(f"{name}.")]


def words_in(model: type[Input], flat: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """What was written in a form's text fields, each with its label."""
    for name, value in flat.items():
        first, *inner = name.split(".")
        control = controls_of(model).get(first)
        if control and inner:
            control = control.parts.get(inner[-1])
        if control and control.kind in ("text", "line", "prose", "source") and value.strip():
            yield control.label, value


class Gathered:
    """Flat values (`traits.0.name`) as an action's nested input, without blank rows and blank figures."""

    def __init__(self, model: type[Input], flat: Mapping[str, Any]) -> None:
        self._renumbered: dict[str, str] = {}
        tree: dict[str, Any] = {}
        for name, value in flat.items():
            *path, last = name.split(".", 5)
            branch = tree
            for step in path:
                if not isinstance(branch.get(step), dict):
                    branch[step] = {}
                branch = branch[step]
            branch[last] = value
        self.inputs = self._group(controls_of(model), tree, "")

    def form_name(self, field: str) -> str:
        """What the form calls an input, although blank rows before it were left out."""
        row = ".".join(field.split(".")[:2])
        return self._renumbered.get(row, row) + field[len(row) :]

    def _group(self, controls: Mapping[str, Control], tree: Mapping[str, Any], path: str) -> dict[str, Any]:
        values = {name: self._value(controls.get(name), each, path + name) for name, each in tree.items()}
        return {name: value for name, value in values.items() if value is not _LEFT_OUT}

    def _value(self, control: Control | None, value: Any, path: str) -> Any:
        if control is None:
            return value
        if control.schema.get("type") == "array" and not isinstance(value, list | None):
            return self._rows(control, value if isinstance(value, dict) else {"0": value}, path)
        if control.parts and isinstance(value, dict):
            return _LEFT_OUT if _blank(value) else self._group(control.parts, value, f"{path}.")
        is_text = control.schema.get("type") == "string" and control.kind not in ("choice", "date")
        if value != "" or is_text:
            return value
        return None if control.nullable else _LEFT_OUT

    def _rows(self, control: Control, rows: Mapping[str, Any], path: str) -> list[Any]:
        kept = [number for number in sorted(rows, key=lambda n: (len(n), n)) if not _blank(rows[number])]
        self._renumbered |= {f"{path}.{new}": f"{path}.{old}" for new, old in enumerate(kept)}
        return [
            self._group(control.parts, row, f"{path}.{number}.")
            if isinstance(row := rows[number], dict)
            else row
            for number in kept
        ]


def _blank(value: object) -> bool:
    if isinstance(value, dict):
        return all(each == "false" or _blank(each) for each in value.values())
    return isinstance(value, str) and not value.strip()
