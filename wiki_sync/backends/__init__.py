"""The places where a campaign's pages can be kept.

base        the one interface
folder      files on this computer
dokuwiki    through XML-RPC (dokuwiki_api, dokuwiki_listing, dokuwiki_journal)
mediawiki   through mwclient (mediawiki_api, mediawiki_listing, mediawiki_links, mediawiki_journal,
            mediawiki_titles)
detect      which wiki is at an address
diagnose    what to change when a wiki will not do

The wikis' modules are imported only when a wiki is opened, because their libraries are slow to load.
"""

from dataclasses import dataclass

from wiki_sync.backends.base import Backend, Wiki
from wiki_sync.markup.naming import DokuWikiNaming, MediaWikiNaming, Naming

__all__ = ["Backend", "Site", "open_wiki"]


@dataclass(frozen=True, slots=True)
class Site:
    kind: str
    """`dokuwiki` or `mediawiki`."""
    api_url: str


def open_wiki(site: Site, campaign: str, user: str, password: str, naming: Naming | None = None) -> Wiki:
    """Nothing is sent until the backend is used. With no `naming`, pages are in the campaign's folders."""
    if site.kind == "dokuwiki":
        from wiki_sync.backends.dokuwiki import DokuWiki

        naming = naming or DokuWikiNaming(campaign)
        assert isinstance(naming, DokuWikiNaming)
        return DokuWiki(site.api_url, naming, user, password)
    from wiki_sync.backends.mediawiki import MediaWiki

    return MediaWiki(site.api_url, naming or MediaWikiNaming(campaign), user, password)
