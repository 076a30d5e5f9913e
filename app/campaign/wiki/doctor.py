"""Testing the place where a campaign's record is kept, or is about to be."""

from app.campaign.campaign import Campaign
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.connection import PAGES_FOLDER
from wiki_sync.backends.diagnose import Check, diagnose
from wiki_sync.backends.folder import Folder
from wiki_sync.errors import SyncError


def examine_address(connection: Connection) -> list[Check]:
    return diagnose(connection.url, connection.user, connection.password, connection.campaign.lower())


def examine_campaign(campaign: Campaign) -> list[Check]:
    if account := campaign.wiki.account:
        site = account.site
        return diagnose(site.api_url, account.user, campaign.wiki.password(), campaign.name, site)
    try:
        Folder(campaign.folder / PAGES_FOLDER).listing()
    except SyncError as error:
        return [Check("folder", False, str(error))]
    return [Check("folder", True, "No wiki is connected, and the campaign's folder can be read.")]
