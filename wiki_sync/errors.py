"""What can go wrong with a wiki. Every message names the remedy, in words for people at a game table."""


class SyncError(Exception):
    """`detail` is what the wiki itself said, if anything."""

    words = ""

    def __init__(self, words: str = "", *, detail: str = "") -> None:
        message = words or self.words
        super().__init__(f"{message} (The wiki said: {detail[:300]})" if detail else message)


class WikiTrouble(SyncError):
    """No page can get through for now. Play goes on, and everything stays saved here."""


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
        "On MediaWiki, an account in the bot group or with the noratelimit right has no such limit."
    )


class LoginRefused(WikiTrouble):
    words = "The wiki does not accept the user name and password. Connect again with the right ones."


class NoAccess(WikiTrouble):
    """The API is off or elsewhere, or the account may not use it."""


class MassVanishing(WikiTrouble):
    def __init__(self, page_ids: list[str]) -> None:
        super().__init__(
            f"{len(page_ids)} pages are missing from the wiki all at once, so nothing has been changed. "
            "Check that Tablekeep's account may still read them. If they really were deleted, accept that, "
            "and then put each one back or let it go."
        )
        self.page_ids = page_ids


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


class PictureTooBig(PageTrouble):
    words = "This picture is larger than 25 MB. Put a smaller one on the wiki."


class CannotConnect(SyncError):
    """The address or the wiki is not one that this campaign can be connected to."""
