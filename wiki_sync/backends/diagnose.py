"""Try a wiki step by step, without changing it, and name the setting behind the first step that fails."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from wiki_sync.backends import Site, open_wiki, probes
from wiki_sync.backends.detect import detect
from wiki_sync.backends.dokuwiki_api import DokuWikiApi
from wiki_sync.errors import CannotConnect, LoginRefused, SyncError

_NAMES = {"dokuwiki": "DokuWiki", "mediawiki": "MediaWiki"}
_ACL = "Under Admin, Access Control List Management, give {user} the Upload permission on {campaign}:*."
_PROBES = {
    "dokuwiki": ("markup", probes.dokuwiki_markup),
    "mediawiki": ("pictures", probes.mediawiki_pictures),
}
_STEPS = ("address", "api", "login", "edit")
_REMEDIES = {
    ("dokuwiki", "login"): "The wiki also needs 'useacl' ticked in its Configuration Settings.",
    ("dokuwiki", "edit"): _ACL,
    ("dokuwiki", "upload"): _ACL,
    ("mediawiki", "login"): (
        "If the account signs in some other way, make it a password at Special:BotPasswords."
    ),
    ("mediawiki", "edit"): (
        "In $wgGroupPermissions, {user} needs 'edit' and 'createpage', and must not be blocked. "
        "A bot password needs the grant 'Create, edit, and move pages'."
    ),
    ("mediawiki", "upload"): (
        "LocalSettings.php needs $wgEnableUploads = true, and {user} the 'upload' right. "
        "A bot password needs the grant 'Upload new files'."
    ),
}


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    """`address`, `api`, `login`, `edit` or `upload`; and only if they fail, `markup` or `pictures`."""
    ok: bool
    message: str


def diagnose(url: str, user: str, password: str, campaign: str, known: Site | None = None) -> list[Check]:
    """The checks in order, as far as they can be made. A stored password goes only to its `known` site."""
    checks: list[Check] = []
    try:
        for check in _checks(url, user, password, campaign, known):
            checks.append(check)
    except SyncError as error:
        checks.append(Check(_STEPS[len(checks)], False, str(error)))
    return checks


def _checks(url: str, user: str, password: str, campaign: str, known: Site | None) -> Iterator[Check]:
    site = detect(url)
    if known not in (None, site):
        raise CannotConnect(f"The wiki has moved to {site.api_url}. Connect again with that address.")
    yield Check("address", True, f"There is a {_NAMES[site.kind]} at this address.")
    _try_api(site)
    yield Check("api", True, f"Its API answers at {site.api_url}.")

    if not (user and password):
        raise LoginRefused("Give the user name and password of an account on the wiki, to test the rest.")

    def remedy(name: str) -> str:
        return _REMEDIES[site.kind, name].format(user=user, campaign=campaign)

    with closing(open_wiki(site, campaign, user, password)) as wiki:
        try:
            wiki.log_in()
        except LoginRefused as error:
            raise LoginRefused(f"{error} {remedy('login')}") from None
        yield Check("login", True, f"{user} can log in.")
        rights = wiki.rights()
    for name, ok, what in (
        ("edit", rights.edit, "create and edit pages"),
        ("upload", rights.upload, "upload pictures"),
    ):
        yield Check(name, ok, f"{user} may {what}." if ok else f"{user} may not {what}. {remedy(name)}")
    name, probe = _PROBES[site.kind]
    try:
        wrong = probe(site.api_url, user, password, campaign)
    except SyncError as error:
        wrong = str(error)
    if wrong:
        yield Check(name, False, wrong)


def _try_api(site: Site) -> None:
    """MediaWiki's API is always on, and has answered already."""
    if site.kind == "dokuwiki":
        api = DokuWikiApi(site.api_url)
        with api.web:
            api.call_in_public("dokuwiki.getXMLRPCAPIVersion")
