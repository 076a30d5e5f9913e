"""What may come with any action: whom it is for, the GM's override, and what makes a late request safe."""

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
    plea: OptionalText = ""
    """If a rule refuses it, ask the GM to allow it, for this reason."""
    request_id: OptionalName = ""
    """Any unique text. The same action with the same id is taken once, however often it is sent."""
    seen: Annotated[int | None, Field(ge=0, lt=1 << 62)] = None
    """The latest `change` that you know of. The action is refused if it would overwrite a later one."""
    hidden: bool = False
    """Keep the page that this makes as a draft, which only the GM sees."""

    def fingerprint(self, typist: Seat, action: Action) -> str | None:
        """Equal for a request and its repeats, and for nothing else."""
        if not self.request_id:
            return None
        request = (
            self.request_id,
            typist.name,
            self.actor,
            self.hidden,
            action.action,
            action.model_dump_json(exclude_unset=True),
        )
        return hashlib.sha256(repr(request).encode()).hexdigest()
