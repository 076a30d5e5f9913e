"""Real, throwaway DokuWiki and MediaWiki servers, and what a person can do on them.

The fixtures last the whole session, so give each test a campaign of its own: `campaign_name`.
After each test, settings and MediaWiki's pages are put back, and a stopped wiki is started.
They are Debian's, unless TABLEKEEP_WIKI_CODE names a folder with other copies, `dokuwiki` and `mediawiki`.
Nothing here uses the product's code, so it can check the product.
"""

import itertools
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
import requests

INSTALL = (
    "apt-get install -y --no-install-recommends "
    "dokuwiki mediawiki php-cli php-sqlite3 php-xml php-mbstring php-intl php-gd"
)
SCRIPT = Path(__file__).with_name("throwaway-wiki")
WIKIS = ("dokuwiki", "mediawiki")
CODE = Path(os.environ.get("TABLEKEEP_WIKI_CODE") or "/usr/share")
_campaign_numbers = itertools.count(1)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def password_of(user):
    return f"{user}-pass-123"


def without_derived(source):
    """The last line of each piece of derived text says how many lines it has."""
    lines = source.split("\n")
    for end in reversed(range(len(lines))):
        if end < len(lines) and (mark := re.search(r"tablekeep-(\d+)-[0-9a-f]{8}", lines[end])):
            del lines[max(0, end - int(mark[1])) : end + 1]
    return "\n".join(lines)


class _Form(HTMLParser):
    """The hidden fields of one form, which a browser would send back."""

    def __init__(self, html, marker):
        super().__init__()
        self.marker, self.inside, self.fields = marker, False, {}
        self.feed(html)
        assert self.fields, f"The wiki showed no form {marker}"

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self.inside = self.marker in (attributes.get("id"), attributes.get("name"))
        elif self.inside and tag == "input" and attributes.get("type") == "hidden":
            self.fields[attributes.get("name")] = attributes.get("value") or ""


class Wiki:
    """`user` is the app's account, `editor` edits by hand, and only `admin` is an administrator."""

    user, editor, admin = "tablekeep", "player", "keeper"
    password, editor_password, admin_password = map(password_of, (user, editor, admin))
    kind = script = data = usual_settings = ""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None
        self._browsers = {}

    def start(self):
        if self._process:
            return
        self._process = subprocess.Popen(
            ["bash", SCRIPT, self.kind, self.folder, str(self.port)],
            stderr=subprocess.DEVNULL,
            env={**os.environ, "WIKI_CODE": str(CODE / self.kind)},
        )
        while not self._listening():
            assert self._process.poll() is None, f"{self.kind} did not start: see {self.folder}"
            time.sleep(0.05)

    def stop(self):
        if not self._process:
            return
        self._process.terminate()
        self._process.wait()
        self._process = None
        while self._listening():
            time.sleep(0.02)

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def configure(self, php=""):
        """Replace the extra settings with some PHP, such as `$wgReadOnly = 'Moving';`."""
        (self.folder / "extra.php").write_text(f"<?php\n{self.usual_settings}\n{php}\n")

    def back_up(self, to):
        """Copy the wiki's data as its host would. The function that is returned restores it."""
        data = self.folder / self.data
        shutil.copytree(data, to, ignore=shutil.ignore_patterns("cache", "*.lock"))

        def restore(copy=shutil.copy2):
            self.stop()
            shutil.rmtree(data)
            shutil.copytree(to, data, copy_function=copy)
            (data / "cache").mkdir()
            self.start()
            self._browsers.clear()

        return restore

    def await_next_second(self):
        """Both wikis confuse two saves of a page in one second. File times lag the clock by a tick."""
        time.sleep(1.02 - time.time() % 1)

    def browser(self, user=editor):
        """A signed-in `requests` session."""
        if user not in self._browsers:
            self._browsers[user] = requests.Session()
            self._sign_in(self._browsers[user], user)
        return self._browsers[user]

    def _get(self, user=editor, **query):
        return self.browser(user).get(f"{self.url}/{self.script}", params=query, timeout=60)

    def _post(self, fields, user=editor, **query):
        url = f"{self.url}/{self.script}"
        return self.browser(user).post(url, params=query, data=fields, timeout=60, allow_redirects=False)

    def text(self, campaign, page_id):
        """The page's own markup, or None. `source` has the derived text too."""
        return (source := self.source(campaign, page_id)) and without_derived(source)

    def edit_by_hand(self, campaign, page_id, text, user=editor):
        """Save through the wiki's edit form. `text` may be a function of the page's present text."""
        form = self.open_editor(campaign, page_id, user)
        if callable(text):
            text = text(self.text(campaign, page_id))
        assert self.save_editor(form, text, user), f"{self.kind} did not save {page_id}"


class DokuWiki(Wiki):
    kind, script, data = "dokuwiki", "doku.php", "data"

    def title(self, campaign, page_id):
        return f"{campaign}:{page_id.replace('/', ':')}"

    def page_url(self, campaign, page_id):
        return f"{self.url}/doku.php?id={self.title(campaign, page_id)}"

    def file(self, campaign, page_id):
        return self.folder / "data/pages" / campaign / f"{page_id}.txt"

    def history(self, campaign, page_id):
        """Every save, newest first."""
        log = (self.folder / "data/meta" / campaign / f"{page_id}.changes").read_text(encoding="utf-8")
        names = ("timestamp", "ip", "type", "id", "user", "comment")
        return [dict(zip(names, line.split("\t"), strict=False)) for line in reversed(log.splitlines())]

    def _sign_in(self, browser, user):
        browser.post(f"{self.url}/doku.php", data={"do": "login", "u": user, "p": password_of(user)})

    def source(self, campaign, page_id):
        """The page's markup, or None."""
        file = self.file(campaign, page_id)
        return file.read_bytes().decode() if file.exists() else None

    def html(self, campaign, page_id):
        return self._get(id=self.title(campaign, page_id), do="export_xhtmlbody").text

    def open_editor(self, campaign, page_id, user=Wiki.editor, patience=100):
        """Open the edit form, which locks the page. A locked page has no Save button, so try again."""
        for _ in range(patience):
            html = self._get(user, id=self.title(campaign, page_id), do="edit").text
            if 'name="do[save]"' in html:
                return _Form(html, "dw__editform").fields
            time.sleep(0.1)
        raise AssertionError(f"{page_id} stays locked")

    def save_editor(self, form, text, user=Wiki.editor):
        """False when the wiki shows its conflict screen or refuses."""
        fields = {**form, "wikitext": text, "summary": "By hand", "do[save]": "1"}
        return self._post(fields, user).status_code == 302

    def cancel_editor(self, form, user=Wiki.editor):
        self._post({**form, "do[cancel]": "1"}, user)

    def delete_by_hand(self, campaign, page_id):
        self.edit_by_hand(campaign, page_id, "")

    def replace_picture(self, campaign, name, data):
        (self.folder / "data/media" / campaign / "art" / name).write_bytes(data)

    def delete_picture(self, campaign, name):
        (self.folder / "data/media" / campaign / "art" / name).unlink()

    def move_by_hand(self, campaign, page_id, new_id):
        """A stock DokuWiki has no move: people copy the text and delete the old page."""
        self.edit_by_hand(campaign, new_id, self.text(campaign, page_id))
        self.delete_by_hand(campaign, page_id)


class MediaWiki(Wiki):
    kind, script, data = "mediawiki", "index.php", "db"
    # A suite edits faster than any table does. `configure` can put a limit back.
    usual_settings = "$wgRateLimits = [];"

    def address(self, campaign, page_id):
        return f"{campaign[0].upper()}{campaign[1:]}/{page_id}"

    def title(self, campaign, page_id):
        """Its natural title, if its address redirects to one."""
        address = self.address(campaign, page_id)
        return self._natural([address]).get(address, address)

    def _natural(self, addresses):
        reply = self.api("query", self.admin, titles="|".join(addresses), redirects=1)["query"]
        steps = (each for each in reply.get("redirects", ()) if "tofragment" not in each)  # Not a merge's.
        leads = {each["from"]: each["to"] for each in steps}
        ends = {each: leads.get(leads[each], leads[each]) for each in addresses if each in leads}
        return {address: title for address, title in ends.items() if "/" not in title}

    def text(self, campaign, page_id):
        """As it would be in the campaign's folders: with its heading, and with addresses in its links."""
        text, title = super().text(campaign, page_id), self.title(campaign, page_id)
        if text is None or "/" in title:
            return text
        if targets := set(re.findall(r"\[\[([^\[\]|#/]+)[|\]]", text)):
            linked = self.api("query", self.admin, titles="|".join(targets), prop="redirects", rdlimit="max")
            for page in linked["query"]["pages"]:
                name = page["title"]
                for other in (each["title"] for each in page.get("redirects", ())):
                    if other.startswith(self.address(campaign, "")):
                        text = text.replace(f"[[{name}]]", f"[[{name}|{name}]]")
                        text = text.replace(f"[[{name}|", f"[[{other}|")
        name = re.sub(rf" \(({campaign}.*|campaign)\)$", "", title, flags=re.I)
        return text if text.startswith("= ") else f"= {name} =\n\n{text.lstrip()}"

    def page_url(self, campaign, page_id):
        return f"{self.url}/index.php?title={self.title(campaign, page_id)}"

    def _sign_in(self, browser, user):
        url = f"{self.url}/index.php?title=Special:UserLogin"
        form = _Form(browser.get(url).text, "userlogin").fields
        fields = {**form, "wpName": user, "wpPassword": password_of(user), "wpRemember": "1"}
        browser.post(url, data=fields, allow_redirects=False)

    def history(self, campaign, page_id):
        """Every save, newest first."""
        reply = self.api("query", titles=self.title(campaign, page_id), prop="revisions", rvlimit="max")
        return reply["query"]["pages"][0]["revisions"]

    def maintain(self, script, *arguments):
        """Run one of the wiki's maintenance scripts."""
        settings = {**os.environ, "MW_CONFIG_FILE": str(self.folder / "LocalSettings.php")}
        command = ["php", CODE / "mediawiki/maintenance" / script, *arguments]
        subprocess.run(command, env=settings, check=True, capture_output=True)

    def api(self, action, user=Wiki.editor, **fields):
        url, browser = f"{self.url}/api.php?format=json&formatversion=2", self.browser(user)
        if action not in ("query", "parse"):
            fields["token"] = self.api("query", user, meta="tokens")["query"]["tokens"]["csrftoken"]
        reply = browser.post(url, data={"action": action, **fields}, timeout=60).json()
        assert "error" not in reply, reply
        return reply

    def source(self, campaign, page_id):
        """The page's markup, or None."""
        reply = self._get(title=self.title(campaign, page_id), action="raw")
        return reply.content.decode() if reply.ok else None

    def html(self, campaign, page_id):
        return self.api("parse", page=self.title(campaign, page_id), prop="text")["parse"]["text"]

    def cancel_editor(self, form, user=Wiki.editor):
        """An open form holds no lock here."""

    def open_editor(self, campaign, page_id, user=Wiki.editor, patience=None):
        title = self.title(campaign, page_id)
        return {**_Form(self._get(user, title=title, action="edit").text, "editform").fields, "title": title}

    def save_editor(self, form, text, user=Wiki.editor):
        """False when the wiki shows its conflict screen or refuses."""
        fields = {**form, "wpTextbox1": text, "wpSummary": "By hand", "wpSave": "1", "wpRecreate": "1"}
        return self._post(fields, user, action="submit").status_code == 302

    def delete_by_hand(self, campaign, page_id):
        self.api("delete", self.admin, title=self.title(campaign, page_id))

    def replace_picture(self, campaign, name, data):
        token = self.api("query", meta="tokens")["query"]["tokens"]["csrftoken"]
        fields = {"filename": f"{campaign.capitalize()}-{name}", "ignorewarnings": 1, "token": token}
        url = f"{self.url}/api.php?format=json&action=upload"
        assert (
            self.browser().post(url, data=fields, files={"file": data}).json()["upload"]["result"]
            == "Success"
        )

    def delete_picture(self, campaign, name):
        self.api("delete", self.admin, title=f"File:{campaign.capitalize()}-{name}")

    def move_by_hand(self, campaign, page_id, new_id):
        self.api("move", **{"from": self.title(campaign, page_id), "to": self.title(campaign, new_id)})


def _copy_databases(source, target):
    """Under SQLite's locks, since MediaWiki goes on writing after it has replied."""
    for file in source.glob("*.sqlite"):
        target.mkdir(exist_ok=True)
        with closing(sqlite3.connect(file)) as old, closing(sqlite3.connect(target / file.name)) as new:
            old.backup(new, sleep=0.02)


def _serve(kind, tmp_path_factory):
    if not (shutil.which("php") and (CODE / kind.kind / "index.php").exists()):
        pytest.skip(f"needs a real wiki: {INSTALL}")
    wiki = kind(tmp_path_factory.mktemp(kind.kind))
    try:
        wiki.start()
        wiki.configure()
        _copy_databases(wiki.folder / "db", wiki.folder / "as-installed")
        yield wiki
    finally:
        wiki.stop()


@pytest.fixture(scope="session")
def dokuwiki(tmp_path_factory):
    yield from _serve(DokuWiki, tmp_path_factory)


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory):
    yield from _serve(MediaWiki, tmp_path_factory)


@pytest.fixture(params=WIKIS)
def wiki(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def campaign_name():
    """A name that no other test has used on the wikis."""
    return f"camp{next(_campaign_numbers)}"


def wikis_used_by(item):
    """By fixture, or by a parameter that is a wiki's name and is called `wiki` or `place`."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    named = [*getattr(item, "fixturenames", ()), parameters.get("wiki"), parameters.get("place")]
    return [kind for kind in WIKIS if kind in named]


@pytest.fixture(autouse=True)
def _leave_the_wikis_as_found(request):
    wikis = [request.getfixturevalue(kind) for kind in wikis_used_by(request.node)]
    yield
    for wiki in wikis:
        if wiki.kind == "mediawiki":  # Its plain titles would be in other tests' way.
            _copy_databases(wiki.folder / "as-installed", wiki.folder / "db")
            wiki._browsers.clear()
        wiki.configure()
        wiki.start()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if wikis_used_by(item):
            item.add_marker(pytest.mark.wiki)
