"""What a reader of the wiki sees on a page, for the screen, the search and the export.

Our own reading of the markup is always there. A page with a template, a plugin or HTML is also rendered by
its wiki, in the background, and from then on that is what is shown.
"""

from app.campaign.showing.pages import Seen, passages, seen_page, seen_whole, stamp

__all__ = ["Seen", "passages", "seen_page", "seen_whole", "stamp"]
