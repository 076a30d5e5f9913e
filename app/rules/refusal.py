"""Saying no."""


class Refusal(Exception):
    """An action that was not taken. The message says which rule stopped it, and what would work."""

    def __init__(self, rule: str, message: str, *, field: str = "", overridable: bool = False) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.field = field
        """The input at fault, as forms name it: `to`, or `connections.3.input`."""
        self.overridable = overridable


class NotAllowed(Refusal):
    """The seat has no right to this."""

    def __init__(self, message: str) -> None:
        super().__init__("not-allowed", message)


class NotFound(Refusal):
    def __init__(self, message: str, *, field: str = "", rule: str = "not-found") -> None:
        super().__init__(rule, message, field=field)


class Stale(Refusal):
    """The record no longer says what the action expected."""

    def __init__(self, message: str) -> None:
        super().__init__("stale", message)
