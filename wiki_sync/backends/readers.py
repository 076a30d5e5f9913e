"""Who may read a wiki's pages. Tablekeep's account may see more than the wiki's ordinary members do."""

from collections.abc import Collection


class Readers:
    """Those of a folder: anybody. A wiki's may raise `WikiTrouble`."""

    def closed(self, page_ids: Collection[str]) -> dict[str, str]:
        """Those that an ordinary member may not read. Where the wiki will not say, the value tells why."""
        return {}

    def may_go_by_title(self) -> bool:
        """Whether an extension may close pages by their titles, so that a page elsewhere would be open."""
        return False

    def closed_picture(self, media: str) -> str | None:
        """None if a member may see it. Otherwise as for a page."""
        return None

    def is_private(self) -> bool:
        """Whether it takes an account to read the campaign."""
        return False


class Watcher:
    """Told of a backend's pages before anybody else has them, and never under a lock."""

    def listed(self, page_ids: Collection[str]) -> None:
        """These are all the pages."""

    def reading(self, page_ids: Collection[str]) -> None:
        """These are about to be read."""

    def downloading(self, name: str, media: str) -> None:
        """So is this picture."""

    def hurry(self) -> None:
        """Somebody has asked for a sync, and expects it to miss nothing."""
