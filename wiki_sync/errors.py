"""What can go wrong with a wiki. Every message names the remedy, in words for people at a game table."""


class SyncError(Exception):
    """`detail` is what the wiki itself said, if anything."""

    words = ""

    def __init__(self, words: str = "", *, detail: str = "") -> None:
        message = words or self.words
        super().__init__(f"{message} (The wiki said: {detail[:300]})" if detail else message)


class WikiTrouble(SyncError):
    """No page can get through for now. Play goes on, and everything stays saved here."""

    def __init__(self, words: str = "", *, detail: str = "", retry_after: float = 0) -> None:
        super().__init__(words, detail=detail)
        self.retry_after = retry_after
        """The seconds for which the server asked to be left alone."""


class Down(WikiTrouble):
    words = "The wiki cannot be reached. Check that it is running and that this computer is online."


class Slow(WikiTrouble):
    words = "The wiki took too long to answer. It will be tried again; if this goes on, tell whoever runs it."


class Broken(WikiTrouble):
    words = "The wiki answered with an error. Open it in a browser, and tell whoever runs it what you see."


class ReadOnly(WikiTrouble):
    words = "The wiki is read-only for now. Changes go up when whoever runs it allows edits again."


class RateLimited(WikiTrouble):
    words = (
        "The wiki limits how fast one account may edit, so the rest goes up a little later. "
        "To lift the limit, give a group of Tablekeep's account the noratelimit right in "
        "$wgGroupPermissions. A bot password also needs the grant 'High-volume editing'."
    )


class Throttled(RateLimited):
    words = (
        "The wiki's host says that it gets too many requests from here (HTTP 429), so Tablekeep waits "
        "before it asks again. If this goes on, set 'contact' in tablekeep.toml and tell the host."
    )


class LoginRefused(WikiTrouble):
    words = "The wiki does not accept the user name and password. Connect again with the right ones."


class NoPassword(LoginRefused):
    words = "Tablekeep does not have the wiki's password, or its file is damaged. Connect again to give it."


class NoAccess(WikiTrouble):
    """The API is off or elsewhere, or the account may not use it."""


class Blocked(NoAccess):
    words = (
        "The wiki's host or its firewall turns Tablekeep away before the wiki is asked (HTTP 403). Set "
        "'contact' in tablekeep.toml, which wiki farms ask for, or ask the host to let Tablekeep use the API."
    )


class Halted(WikiTrouble):
    """What the wiki has looks like an accident. Nothing is exchanged until a person has chosen."""

    def __init__(self, page_ids: list[str]) -> None:
        pages = "1 page" if len(page_ids) == 1 else f"{len(page_ids)} pages"
        super().__init__(self.words.format(pages=pages))
        self.page_ids = page_ids


class MassVanishing(Halted):
    words = (
        "{pages} are missing from the wiki all at once, so nothing has been changed. Check that Tablekeep's "
        "account may still read them. Then put them all back, or accept that they really were deleted."
    )


class MassOverwriting(Halted):
    words = (
        "Many pages were overwritten on the wiki at once, so nothing has been changed for {pages}. "
        "Look them over, and then put them all back or accept what the wiki has."
    )


class RolledBack(Halted):
    words = (
        "The wiki has gone back to an earlier state, as it does when restored from a backup. That would "
        "change {pages}, so nothing has been changed. Put back what it has lost, or accept what it has."
    )


class PageTrouble(SyncError):
    """One page or picture cannot get through. The others can."""


class Stale(PageTrouble):
    words = "The page has just changed on the wiki. The next sync merges both changes."


class Locked(PageTrouble):
    words = (
        "Somebody has this page open in the wiki's editor. "
        "It goes up when they save or cancel, or when their lock runs out (usually after 15 minutes)."
    )


class Spam(PageTrouble):
    words = (
        "The wiki's spam filter refuses a word or link on this page. "
        "Reword it, or ask whoever runs the wiki to allow it."
    )


class Forbidden(PageTrouble):
    words = "Tablekeep's account has no right to this on the wiki. Ask whoever runs the wiki to allow it."


class Refused(PageTrouble):
    words = "The wiki would not take this. Change it, or ask whoever runs the wiki to allow it."


class Unreadable(PageTrouble):
    words = "This page is not UTF-8 text. Open it in an editor and save it as UTF-8."


class PictureMissing(PageTrouble):
    words = "This picture is neither here nor on the wiki. Upload it, or correct its name on the page."


class PictureTaken(PageTrouble):
    words = "The wiki already has a different picture of this name. Add yours again under another name."


class PictureElsewhere(PageTrouble):
    def __init__(self, media: str) -> None:
        super().__init__(
            f"This picture belongs outside the campaign. Upload it to the wiki yourself, as {media}."
        )


class PictureClosed(Forbidden):
    words = (
        "The wiki does not let Tablekeep download its pictures. On a private MediaWiki a bot password opens "
        "only the API: connect again with the account's own name and password."
    )


class PictureTooBig(PageTrouble):
    words = "This picture is larger than 25 MB. Put a smaller one on the wiki."


class CannotConnect(SyncError):
    """The address or the wiki is not one that this campaign can be connected to."""
