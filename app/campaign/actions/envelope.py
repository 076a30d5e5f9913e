"""What may come with any action: whom it is for, the GM's override, and the id that makes a retry safe."""

import hashlib
from typing import Annotated

from pydantic import Field

from app.rules.inputs import Input, OptionalName, OptionalText, Person
from app.rules.move import Action
from app.rules.seat import Seat


class Envelope(Input):
    actor: Annotated[Person, Field(alias="as")] = ""
    """Enter it for this participant. It takes the record-keeper, the GM or the host."""
    override: OptionalText = ""
    """The GM's reason for letting it stand against a rule. It is recorded on the page."""
    request_id: OptionalName = ""
    """Any unique text. The same action with the same id is taken once, however often it is sent."""

    def fingerprint(self, typist: Seat, action: Action) -> str | None:
        """Equal for a request and its repeats, and for nothing else."""
        if not self.request_id:
            return None
        request = (
            self.request_id,
            typist.name,
            self.actor,
            action.action,
            action.model_dump_json(exclude_unset=True),
        )
        return hashlib.sha256(repr(request).encode()).hexdigest()
