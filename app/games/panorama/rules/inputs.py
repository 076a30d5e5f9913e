"""The inputs that Panorama's actions share."""

from typing import Annotated

from pydantic import Field

from app.rules.inputs import MOST_POINTS, Carried, Name, PageId, Person, Required, control

KnownTrait = Annotated[Name, control("trait")]
"""The name of a trait that is already on one."""
Rating = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Somebody = Annotated[Person, Required]
Expected = Annotated[int | None, Carried]

ConflictId = Annotated[PageId, control("page", kinds=["conflict"])]
