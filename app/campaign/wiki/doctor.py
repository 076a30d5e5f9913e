"""Testing the place where a campaign's record is kept, or is about to be."""

import threading

from app.campaign.campaign import Campaign
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.connection import PAGES_FOLDER
from app.rules.refusal import Refusal
from wiki_sync.backends import Site
from wiki_sync.backends.diagnose import Check, diagnose
from wiki_sync.backends.folder import Folder
from wiki_sync.errors import SyncError

_testing = threading.Semaphore(2)


def examine_address(connection: Connection) -> list[Check]:
    return _diagnose(connection.url, connection.user, connection.password, connection.campaign.lower())


def examine_campaign(campaign: Campaign) -> list[Check]:
    if account := campaign.wiki.account:
        site = account.site
        return _diagnose(site.api_url, account.user, campaign.wiki.password(), campaign.name, site)
    try:
        Folder(campaign.folder / PAGES_FOLDER).listing()
    except SyncError as error:
        return [Check("folder", False, str(error))]
    return [Check("folder", True, "No wiki is connected, and the campaign's folder can be read.")]


def _diagnose(url: str, user: str, password: str, campaign: str, known: Site | None = None) -> list[Check]:
    """Each test holds one of the server's threads for as long as its wiki hangs."""
    if not _testing.acquire(blocking=False):
        raise Refusal("busy", "Two tests are still waiting for a wiki's answer. Try again in a minute.")
    try:
        return diagnose(url, user, password, campaign, known)
    finally:
        _testing.release()
