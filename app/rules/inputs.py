"""The types of what people give to actions. Each carries its limits, and the control a form shows for it."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

NAME_LENGTH = 120
LINE_LENGTH = 2_000
PROSE_LENGTH = 250_000
MOST_POINTS = 9_999
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def _printable(text: str) -> str:
    """Text in the form that both wikis store unchanged."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", "\n".join(text.splitlines()))).strip()


def _one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def _filled(text: str) -> str:
    if not text:
        raise PydanticCustomError("empty", "This cannot be empty")
    return text


def control(name: str, **details: Any) -> Any:
    """Ask forms for a particular control: `Annotated[str, control("page", kinds=["character"])]`."""
    return Field(json_schema_extra={"x-control": name, **{f"x-{key}": v for key, v in details.items()}})


def if_missing(message: str) -> Any:
    """What to say when a needed input is left empty, where naming it would not help."""
    return Field(json_schema_extra={"x-missing": message})


Required = AfterValidator(_filled)

OptionalName = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(_one_line)]
Name = Annotated[OptionalName, Required]
OptionalText = Annotated[str, Field(max_length=LINE_LENGTH), AfterValidator(_one_line)]
Text = Annotated[OptionalText, Required]
"""One line of plain text."""
OptionalLine = Annotated[OptionalText, control("line")]
Line = Annotated[OptionalLine, Required]
"""One line of Markdown."""
Prose = Annotated[str, Field(max_length=PROSE_LENGTH), AfterValidator(_printable), control("prose")]
"""Paragraphs of Markdown."""
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Person = Annotated[OptionalName, control("participant")]
PageId = Annotated[str, Field(max_length=255), control("page")]
"""A page's id, or its name."""
Picture = Annotated[str, Field(max_length=255), control("picture")]
"""The file name of one of the campaign's pictures."""
Carried = control("hidden")
"""A value that the form carries unseen, such as what the action expects to find.

One that may be null is taken for such an expectation, and is renewed once the user has been told of a change.
"""
Subject = control("hidden", subject=True)
"""A carried value that may be null, and yet says which thing is meant."""


class Input(BaseModel):
    """An action, or a row inside one."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", populate_by_name=True, use_attribute_docstrings=True, defer_build=True
    )
