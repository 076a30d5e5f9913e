"""An action's input from what was sent, or a refusal that says in words what is wrong with it."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from app.rules.inputs import Input
from app.rules.names import did_you_mean
from app.rules.refusal import Refusal

Model = TypeVar("Model", bound=Input)
_WORDING = {
    "int_parsing": "For “{label}”, write a whole number, in digits.",
    "int_from_float": "For “{label}”, write a whole number.",
    "bool_parsing": "For “{label}”, choose yes or no.",
    "date_from_datetime_parsing": "For “{label}”, write a date such as 2025-03-31.",
    "string_too_long": "“{label}” is too long: the most it takes is {max_length:,} characters.",
    "too_long": "That is too many for “{label}”: the most it takes is {max_length:,}.",
    "too_short": "Give at least {min_length} for “{label}”.",
    "greater_than_equal": "“{label}” cannot be less than {ge:,}.",
    "less_than_equal": "“{label}” cannot be more than {le:,}.",
    "enum": "For “{label}”, choose {expected}.",
    "literal_error": "For “{label}”, choose {expected}.",
}


def parse(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        # An input that nobody expected is usually the misspelling of one that is missing.
        error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise Refusal("input", _in_words(model, error), field=".".join(map(str, error["loc"]))) from None


def _in_words(model: type[Input], error: ErrorDetails) -> str:
    name = next((step for step in reversed(error["loc"]) if isinstance(step, str)), "")
    if error["type"] == "extra_forbidden":
        inputs = _holder(model, error["loc"]).model_fields
        known = [field.alias or each for each, field in inputs.items()]
        return f"There is no input “{name}”.{did_you_mean(name, known)} It takes: {', '.join(known)}."
    field = _field_at(model, error["loc"])
    label = (field and field.title) or name.replace("_", " ").capitalize()
    context = error.get("ctx", {})
    if error["type"] in ("missing", "empty") or context.get("min_length") == 1:
        extra = field and field.json_schema_extra
        if isinstance(extra, dict) and "x-missing" in extra:
            return str(extra["x-missing"])
        if field and get_origin(field.annotation) is list:
            return f"Give at least one of the {label.lower()}."
        return f"Fill in “{label}” first."
    if wording := _WORDING.get(error["type"]):
        return wording.format(label=label, **context)
    reason = str(context.get("error", error["msg"])).rstrip(".")
    return f"“{label}” will not do: {reason[:1].lower()}{reason[1:]}." if name else f"{reason}."


def _field_at(model: type[Input], location: tuple[int | str, ...]) -> FieldInfo | None:
    """The action's own input that an error is about. One inside a row is known only by its name."""
    names = [step for step in location if isinstance(step, str)]
    return next((each for name, each in model.model_fields.items() if [each.alias or name] == names), None)


def _holder(model: type[Input], location: tuple[int | str, ...]) -> type[Input]:
    """The action, or the row inside it, that was given the input at this place."""
    for step in location[:-1]:
        if field := _field_at(model, (step,)):
            inner = (
                each for each in (field.annotation, *get_args(field.annotation)) if isinstance(each, type)
            )
            model = next((each for each in inner if issubclass(each, Input)), model)
    return model
