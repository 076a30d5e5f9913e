"""Finding a wiki from any address, and naming the setting that is in the way."""

import re

import pytest
import responses

from tests.support.wikis import CODE, free_port
from tests.wiki_sync.sync.table import Table, WikiPlace, picture
from wiki_sync.backends import Site, open_wiki
from wiki_sync.backends.detect import detect
from wiki_sync.backends.diagnose import diagnose
from wiki_sync.errors import CannotConnect, NoAccess

SITEINFO = {"query": {"general": {"generator": "MediaWiki 1.39"}}}


def failures(wiki, password=None):
    checks = diagnose(wiki.url, wiki.user, password or wiki.password, "saltmarch")
    return {check.name: check.message for check in checks if not check.ok}


def test_a_real_wiki_is_found_from_any_of_its_addresses(wiki):
    site = WikiPlace(wiki, "saltmarch").site
    page = wiki.page_url("saltmarch", "character/nobody")
    for url in (wiki.url, f" {wiki.url}/ ", page, f"{wiki.url}/{wiki.script}/a/b", site.api_url):
        assert detect(url) == site


def test_a_working_wiki_passes_every_check_and_a_wrong_password_one(wiki):
    assert list(failures(wiki, "wrong")) == ["login"]
    checks = diagnose(wiki.url, wiki.user, wiki.password, "saltmarch")
    assert [check.name for check in checks if check.ok] == ["address", "api", "login", "edit", "upload"]


@pytest.mark.parametrize(
    ("wiki", "php", "check", "setting"),
    [
        ("dokuwiki", "$conf['remote'] = 0;", "api", "'remote'"),
        ("dokuwiki", "$conf['remoteuser'] = '@admin';", "login", "'remoteuser'"),
        ("mediawiki", "$wgEnableUploads = false;", "upload", "$wgEnableUploads"),
        ("mediawiki", "$wgNamespaceProtection[NS_MAIN] = ['protect'];", "edit", "$wgGroupPermissions"),
        ("mediawiki", "$wgReadOnly = 'Moving house';", "login", "read-only"),
    ],
    indirect=["wiki"],
)
def test_the_setting_in_the_way_is_named(wiki, php, check, setting):
    wiki.configure(php)
    found = failures(wiki)
    assert list(found) == [check]
    assert setting in found[check]


def test_a_bot_password_works_and_its_missing_grant_is_named(mediawiki):
    mediawiki.maintain(
        "createBotPassword.php", "--appid=app", "--grants=basic,createeditmovepage", "Tablekeep", "a" * 32
    )
    checks = diagnose(mediawiki.url, "Tablekeep@app", "a" * 32, "saltmarch")
    assert [check.name for check in checks if not check.ok] == ["upload"]
    assert "Upload new files" in checks[-1].message


def test_a_private_mediawiki_is_found(mediawiki):
    mediawiki.configure("$wgGroupPermissions['*']['read'] = false;")
    assert failures(mediawiki) == {}


@responses.activate
def test_nothing_answering_fails_the_first_check():
    (check,) = diagnose(f"http://127.0.0.1:{free_port()}", "ann", "secret", "saltmarch")
    assert (check.name, check.ok) == ("address", False)
    assert "cannot be reached" in check.message


@responses.activate
@pytest.mark.parametrize(
    "url", ["", "ftp://wiki.test", "http://", "my wiki", "http://wiki.test:x", "http://ann:secret@wiki.test"]
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(CannotConnect) as refusal:
        detect(url)
    assert "secret" not in str(refusal.value)


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


def answer_the_rest_with_404(web):
    for method in ("GET", "POST"):
        web.add(method, re.compile(r"https?://wiki\.test/(.*\.php)"), status=404)


def hosts(web):
    return {call.request.url.split("/")[2] for call in web.calls}


def test_a_link_to_another_server_gives_only_its_path(web):
    web.get("https://wiki.test/Start", body='<link rel="EditURI" href="//other.test/x/api.php?action=rsd">')
    web.get("https://wiki.test/x/api.php", json=SITEINFO)
    assert detect("wiki.test/Start") == Site("mediawiki", "https://wiki.test/x/api.php")
    assert hosts(web) == {"wiki.test"}


def test_a_redirect_up_to_https_is_followed(web):
    web.get("http://wiki.test/", status=301, headers={"Location": "https://wiki.test/"})
    web.get("https://wiki.test/", body='<script src="/w/load.php"></script>')
    web.get("https://wiki.test/w/api.php", json=SITEINFO)
    assert detect("http://wiki.test/") == Site("mediawiki", "https://wiki.test/w/api.php")


@pytest.mark.parametrize("target", ["https://other.test", "http://wiki.test", "https://wiki.test:8443"])
def test_a_redirect_elsewhere_is_named_and_not_followed(web, target):
    web.get("https://wiki.test/", status=302, headers={"Location": f"{target}/start"})
    answer_the_rest_with_404(web)
    with pytest.raises(CannotConnect, match=f"leads on to {target}"):
        detect("https://wiki.test/")
    assert all(call.request.url.startswith("https://wiki.test/") for call in web.calls)


def test_a_site_that_is_no_wiki_is_said_to_be_none(web):
    web.get("https://wiki.test/", body="<h1>Shop</h1>")
    answer_the_rest_with_404(web)
    with pytest.raises(CannotConnect, match="No DokuWiki or MediaWiki"):
        detect("https://wiki.test/")


@pytest.mark.parametrize(("kind", "path"), [("dokuwiki", "lib/exe/xmlrpc.php"), ("mediawiki", "api.php")])
def test_a_login_is_never_sent_on_by_a_redirect(web, kind, path):
    url = f"https://wiki.test/{path}"
    web.get(url, json={"query": {"tokens": {"logintoken": "token"}}})
    web.post(url, status=307, headers={"Location": f"https://other.test/{path}"})
    with pytest.raises(NoAccess, match=r"https://other\.test"):
        open_wiki(Site(kind, url), "saltmarch", "ann", "secret").listing()
    assert hosts(web) == {"wiki.test"}


def test_remoteuser_at_its_default_is_not_called_a_wrong_password(dokuwiki):
    dokuwiki.configure("$conf['remoteuser'] = '!!not set!!';")
    (message,) = failures(dokuwiki).values()
    assert ("'remoteuser'" in message, "password" in message) == (True, False)
    with pytest.raises(NoAccess, match="remoteuser"):
        WikiPlace(dokuwiki, "saltmarch").backend().listing()


@pytest.mark.parametrize("syntax", ["md", "dw+md", "md+dw"])
def test_a_dokuwiki_that_would_show_our_markup_raw_fails_and_is_left_as_it_was(dokuwiki, syntax):
    dokuwiki.configure(f"$conf['syntax'] = '{syntax}';")
    knows_markdown = (CODE / "dokuwiki/inc/Parsing/ModeRegistry.php").exists()
    found = failures(dokuwiki)
    assert list(found) == (["markup"] if knows_markdown and syntax == "md" else [])
    assert all("'syntax'" in message for message in found.values())
    data = dokuwiki.folder / "data"
    assert [*data.glob("cache/*/*.draft"), *data.glob("pages/saltmarch/*probe*")] == []


def test_a_bot_password_that_can_fetch_no_picture_fails(mediawiki, campaign_name):
    grants = "--grants=basic,createeditmovepage,uploadfile"
    mediawiki.maintain("createBotPassword.php", "--appid=art", grants, "Tablekeep", "b" * 32)

    def failed():
        checks = diagnose(mediawiki.url, "Tablekeep@art", "b" * 32, campaign_name)
        return [(check.name, "own name and password" in check.message) for check in checks if not check.ok]

    for _ in ("perhaps with no picture yet", "with one"):
        mediawiki.configure("$wgGroupPermissions['*']['read'] = false;")
        assert (failed(), failures(mediawiki)) == ([("pictures", True)], {})
        mediawiki.configure()
        assert failed() == []
        WikiPlace(mediawiki, campaign_name).backend().upload("a.png", picture())


def test_the_remedy_for_a_rate_limit_lifts_it_where_the_bot_group_does_not(mediawiki, campaign_name):
    mediawiki.maintain("createAndPromote.php", "--bot", "--force", "Robot", mediawiki.password)
    limit = "$wgMainCacheType = CACHE_DB; $wgRateLimits = ['edit' => ['user' => [1, 60]]];"
    mediawiki.configure(limit)
    table = Table(open_wiki(WikiPlace(mediawiki, "").site, campaign_name, "Robot", mediawiki.password))
    for number in range(3):
        table.save(f"note/{number}", "Text\n")
    assert "noratelimit right" in str(table.sync().trouble)
    mediawiki.configure(f"{limit} $wgGroupPermissions['bot']['noratelimit'] = true;")
    assert table.sync().complete
