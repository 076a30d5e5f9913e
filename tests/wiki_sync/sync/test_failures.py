"""Failures that a real wiki will not produce on demand."""

import logging
import xmlrpc.client
from urllib.parse import parse_qsl

import pytest
import requests
import responses

from wiki_sync import errors
from wiki_sync.backends import Site, open_wiki
from wiki_sync.backends.base import Edit

URLS = {"dokuwiki": "https://wiki.test/lib/exe/xmlrpc.php", "mediawiki": "https://wiki.test/api.php"}
PASSWORD = "correct-horse"
NEW_PAGE = Edit("start", "Text\n", None, "Play", "abcd")
ENTRY = {"id": "camp:start", "rev": 5, "hash": "f00d"}


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


def backend_of(kind):
    return open_wiki(Site(kind, URLS[kind]), "camp", "ann", PASSWORD)


def xml(value):
    return xmlrpc.client.dumps(
        value if isinstance(value, xmlrpc.client.Fault) else (value,), methodresponse=True
    )


def mock_dokuwiki(web, **bodies):
    """A wiki that answers as the newer versions do, with faults."""
    usual = {"login": True, "getTime": 100, "setLocks": {"locked": ["camp:start"]}, "aclCheck": 16}
    usual |= {"getPageInfo": xmlrpc.client.Fault(121, "Missing"), "getPageVersions": []}
    bodies = {method: xml(value) for method, value in usual.items()} | bodies

    def answer(request):
        return 200, {}, bodies[xmlrpc.client.loads(request.body)[1].partition(".")[2]]

    web.add_callback("POST", URLS["dokuwiki"], answer)
    return backend_of("dokuwiki")


def mock_mediawiki(web, *replies):
    """A wiki that takes the login and then gives these replies."""
    site = {"general": {"generator": "MediaWiki 1.39.0"}, "namespaces": {}, "userinfo": {"name": "Ann"}}
    web.get(URLS["mediawiki"], json={"query": {"tokens": {"logintoken": "a", "csrftoken": "b"}, **site}})
    for reply in ({"json": {"login": {"result": "Success"}}}, *replies):
        web.post(URLS["mediawiki"], **reply)
    return backend_of("mediawiki")


MISSING = {
    "json": {"batchcomplete": True, "query": {"pages": [{"ns": 0, "title": "Camp/start", "missing": True}]}}
}


@pytest.mark.parametrize("kind", URLS)
@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ({"body": requests.ConnectionError()}, errors.Down),
        ({"body": requests.exceptions.SSLError()}, errors.Down),
        ({"body": requests.ReadTimeout()}, errors.Slow),
        ({"status": 404}, errors.NoAccess),
        ({"status": 429}, errors.RateLimited),
        ({"status": 500}, errors.Broken),
        ({"status": 503}, errors.Down),
        ({"status": 504}, errors.Slow),
        ({"status": 401}, errors.WikiTrouble),
        ({"status": 403}, errors.WikiTrouble),
        ({"status": 413}, errors.WikiTrouble),
        ({"body": "<html>Sign in to the hotel's network"}, errors.Broken),
        ({"body": ""}, errors.Broken),
    ],
)
def test_a_failed_call_is_made_once_and_is_never_an_empty_listing(web, kind, reply, error, caplog):
    caplog.set_level(logging.DEBUG)
    web.get(URLS[kind], **reply)
    web.post(URLS[kind], **reply)
    with pytest.raises(error) as failure:
        backend_of(kind).listing()
    assert len(web.calls) == 1
    assert web.calls[0].request.req_kwargs["timeout"] == (5, 30)
    assert PASSWORD not in str(failure.value) + caplog.text


@pytest.mark.parametrize(
    "body",
    [xml({}), xml([ENTRY, ENTRY])[:-90], xml([{"id": "camp:start"}]), xml(xmlrpc.client.Fault(1, "No"))],
)
def test_half_a_dokuwiki_listing_is_no_listing(web, body):
    with pytest.raises(errors.Broken):
        mock_dokuwiki(web, getPagelist=body).listing()


@pytest.mark.parametrize(("code", "error"), [(132, errors.Refused), (133, errors.Locked), (134, errors.Spam)])
def test_the_newer_dokuwikis_faults_are_understood_and_the_lock_released(web, code, error):
    with pytest.raises(error):
        mock_dokuwiki(web, putPage=xml(xmlrpc.client.Fault(code, "No"))).write(NEW_PAGE)
    last_call = xmlrpc.client.loads(web.calls[-1].request.body)
    assert last_call == (({"lock": [], "unlock": ["camp:start"]},), "dokuwiki.setLocks")


def test_an_oversized_picture_is_not_fetched(web):
    with pytest.raises(errors.PictureTooBig):
        mock_dokuwiki(web, getAttachmentInfo=xml({"size": 25_000_001})).download("huge.png")


@pytest.mark.parametrize(
    "second", [{"status": 500}, {"json": {}}, {"json": {"error": {"code": "x", "info": "y"}}}]
)
def test_half_a_mediawiki_listing_is_no_listing(web, second):
    first = {"continue": {"gapcontinue": "Camp/m", "continue": "gapcontinue||"}, "query": {"pages": []}}
    with pytest.raises(errors.Broken):
        mock_mediawiki(web, {"json": first}, second).listing()


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ({"body": requests.ReadTimeout()}, errors.Slow),
        ({"status": 500}, errors.Broken),
        ({"status": 413}, errors.Refused),
        ({"json": {"error": {"code": "internal_api_error_DBQueryError", "info": "Busy"}}}, errors.Slow),
        ({"json": {"error": {"code": "blocked", "info": "Blocked"}}}, errors.NoAccess),
        ({"json": {"edit": {"result": "Failure", "captcha": {}}}}, errors.Refused),
    ],
)
def test_a_failed_mediawiki_edit_is_not_sent_again(web, reply, error):
    with pytest.raises(error):
        mock_mediawiki(web, MISSING, reply).write(NEW_PAGE)
    sent = [dict(parse_qsl(call.request.body)) for call in web.calls]
    (edit,) = [fields for fields in sent if fields.get("action") == "edit"]
    assert (edit["assert"], edit["createonly"]) == ("user", "1")


def test_an_upload_that_only_draws_a_warning_is_not_taken_for_stored(web):
    with pytest.raises(errors.Refused):
        mock_mediawiki(web, MISSING, {"json": {"upload": {"result": "Warning"}}}).upload("a.png", b"data")


def test_a_picture_on_another_server_is_fetched_without_the_login(web):
    info = {"url": "https://wiki.test:8443/a.png", "size": 4, "sha1": "f00d"}
    reply = {"json": {"batchcomplete": True, "query": {"pages": [{"imageinfo": [info]}]}}}
    web.get(info["url"], body=b"data")
    backend = mock_mediawiki(web, {**reply, "headers": {"Set-Cookie": "session=secret"}})
    assert backend.download("a.png") == b"data"
    assert "Cookie" not in web.calls[-1].request.headers
