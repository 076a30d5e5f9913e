"""The words of a picture's or a category's link: the English ones, which every wiki takes, and its own."""

import re

from wiki_sync.places.titles import SiteWords

ALIGNMENTS = ("left", "right", "center")
FRAMES = ("thumbnail", "framed", "manualthumb")
"""A picture with one of these shows its caption."""

_ENGLISH = {
    "thumbnail": ("thumb", "thumbnail"),
    "manualthumb": ("thumb=$1", "thumbnail=$1"),
    "framed": ("frame", "framed", "enframed"),
    "left": ("left",),
    "right": ("right",),
    "center": ("center", "centre"),
    "width": ("$1px",),
    "link": ("link=$1",),
    "alt": ("alt=$1",),
    "other": (
        *("none", "frameless", "border", "baseline", "sub", "sup", "super", "top", "text-top", "middle"),
        *("bottom", "text-bottom", "upright", "upright $1", "upright=$1", "page $1", "page=$1"),
        *("class=$1", "lang=$1", "lossy=$1"),
    ),
}
_FIGURES = re.compile(r"[\d.]{0,5}(?:x\d+)? ?")


def namespace_of(target: str, site: SiteWords) -> str | None:
    """`file`, `category` or `media`."""
    prefix, colon, _ = target.partition(":")
    if not colon:
        return None
    names = {
        "file": ("File", "Image", *site.file),
        "category": ("Category", *site.category),
        "media": ("Media",),
    }
    prefix = prefix.replace("_", " ").strip().lower()
    return next((kind for kind, spelt in names.items() if prefix in map(str.lower, spelt)), None)


def picture_option(text: str, site: SiteWords) -> tuple[str, str] | None:
    """What a part of a picture's link sets, and to what. None for a caption."""
    for option, spellings in (*_ENGLISH.items(), *site.picture_options.items()):
        for before, takes_value, after in (spelling.partition("$1") for spelling in spellings):
            if text.startswith(before) and text.endswith(after):
                value = text[len(before) :].removesuffix(after)
                if (before.endswith("=") or _FIGURES.fullmatch(value)) if takes_value else not value:
                    return option, value
    return None
