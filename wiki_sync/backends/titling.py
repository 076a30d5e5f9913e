"""How a wiki shows a page under another title than its address. Only MediaWiki does."""

from collections.abc import Iterable


class Titling:
    """Here every page stands at its address, which is its title in the `Naming`."""

    possible = False

    @property
    def in_use(self) -> bool:
        return False

    def title(self, address: str) -> str:
        return address

    def outbound(self, address: str, text: str) -> str:
        """The text as the wiki should have it."""
        return text

    def inbound(self, address: str, text: str) -> str:
        """The reverse."""
        return text

    def reserve(self, address: str, name: str) -> None:
        """Choose the title of a page that is not on the wiki yet."""

    def is_named(self, address: str, names: Iterable[str]) -> bool:
        """Whether the page's title was made of one of these."""
        return False

    def move(self, address: str, name: str) -> bool:
        """Give the page a title made of this name, and say whether it has moved."""
        return False
