"""What the sync asks of the app about derived text and natural titles."""

from collections.abc import Collection, Iterable


class Deriver:
    """This one derives nothing."""

    changed_at = 0.0
    """When a page last changed, by `time.monotonic`."""
    is_on = False
    """Whether the pages get derived text."""

    def dressed(self, page_id: str, text: str) -> str:
        """The page as the wiki should have it."""
        return text

    def missing_pages(self) -> Collection[str]:
        """Those that derived text links to, and that have yet to be made."""
        return ()

    def add_pages(self) -> bool:
        """Save those, and say whether there were any."""
        return False

    def begin(self) -> Iterable[str]:
        """The pages to go through in one round."""
        return ()

    def tend(self, page_id: str) -> None:
        """Save any upkeep that the page's own text needs. It is sent at once."""

    def take_back(self, page_id: str) -> None:
        """Its upkeep could not be sent. Left waiting, it could clash with what somebody is typing."""

    def end(self) -> None:
        """Every page of the round has been tended."""

    def name(self, page_id: str) -> str:
        """What to make its title of. Empty for a page that is to stay at its address."""
        return ""

    def former_names(self, page_id: str) -> Collection[str]:
        return ()

    def wants_titles(self, *, is_new: bool) -> bool:
        """Whether to give natural titles to a campaign that has none on this wiki, or `is_new` there."""
        return False
