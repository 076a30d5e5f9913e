"""A stand-in for the app: a store, a syncer, a merge by key, and pictures in memory."""

import io
import re
import shutil

from PIL import Image

from wiki_sync.backends import Site, open_wiki
from wiki_sync.backends.folder import Folder
from wiki_sync.database import Database
from wiki_sync.merge import Conflict
from wiki_sync.store import SCHEMA, PageStore
from wiki_sync.sync import Syncer

MIRA = "character/mira"
API_PATHS = {"dokuwiki": "lib/exe/xmlrpc.php", "mediawiki": "api.php"}


def sheet(**traits):
    return "".join(f"{name} {value}\n" for name, value in traits.items())


def traits(text):
    return dict(line.partition(" ")[::2] for line in text.splitlines())


def merge(page_id, base, ours, theirs):
    """Each line is a field, and its first word the key."""
    base, ours, theirs = traits(base), traits(ours), traits(theirs)
    merged = {}
    for key in {**theirs, **ours}:
        versions = {ours.get(key), theirs.get(key)} - {base.get(key)}
        if len(versions) > 1:
            raise Conflict([key])
        merged[key] = versions.pop() if versions else base[key]
    return sheet(**{key: value for key, value in merged.items() if value is not None})


def picture(colour="red", kind="PNG"):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(data, kind)
    return data.getvalue()


class Album(dict):
    def named_in(self, page_id, text):
        return re.findall(r"^Picture (\S+)", text, re.MULTILINE)

    def have(self, name):
        return name in self

    def needs(self, name):
        return True

    def read(self, name):
        return self[name]

    def keep(self, name, data):
        self[name] = data


class Table:
    """`world` is the app's copy in memory, which only actions and `on_change` touch."""

    def __init__(self, backend, path=":memory:"):
        self.database = Database(path)
        self.database.connection.executescript(SCHEMA)
        self.store = PageStore(self.database)
        self.album, self.changes = Album(), []
        self.restart(backend)

    def restart(self, backend, **options):
        self.backend = backend
        self.reload()
        usual = {"merge": merge, "pictures": self.album, "on_change": self._on_change}
        self.syncer = Syncer(self.store, backend, **usual | options)

    def reload(self):
        self.world = self.store.texts()

    def _on_change(self, changes):
        assert self.database.connection.in_transaction
        for change in changes:
            assert self.world.get(change.page_id) == change.before
            self._show(change.page_id, change.after)
        self.changes += changes

    def _show(self, page_id, text):
        self.world.pop(page_id, None)
        if text is not None:
            self.world[page_id] = text

    def save(self, page_id, text, summary="Play"):
        with self.database.transaction():
            self.store.save(page_id, text, summary)
            self._show(page_id, text)

    def resolve(self, page_id, text):
        self.store.resolve(page_id, text)
        self._show(page_id, text)

    def sync(self, **options):
        report = self.syncer.sync_once(**options)
        assert self.world == self.store.texts()
        return report

    def start_with(self, pages):
        for page_id, text in pages.items():
            self.save(page_id, text)
        assert self.sync().complete
        return self

    def status(self, page_id=MIRA):
        return self.store.state(page_id).status

    def reason(self, page_id=MIRA):
        return self.store.state(page_id).reason


class FolderPlace:
    """What a person can do to one campaign's folder."""

    kind, editor = "folder", None

    def __init__(self, path):
        self.path = path

    def backend(self):
        return Folder(self.path)

    def file(self, page_id):
        return self.path / f"{page_id}.txt"

    def text(self, page_id):
        return self.file(page_id).read_bytes().decode() if self.file(page_id).exists() else None

    def edit(self, page_id, text):
        self.file(page_id).parent.mkdir(parents=True, exist_ok=True)
        self.file(page_id).write_bytes(text.encode())

    def delete(self, page_id):
        self.file(page_id).unlink()

    def move(self, page_id, new_id):
        self.file(page_id).rename(self.file(new_id))

    def replace_picture(self, name, data):
        (self.path / "art" / name).write_bytes(data)

    def delete_picture(self, name):
        (self.path / "art" / name).unlink()

    def back_up(self, to):
        shutil.copytree(self.path, to)
        return lambda: (shutil.rmtree(self.path), shutil.copytree(to, self.path))


class WikiPlace:
    """The same for one campaign on a real wiki."""

    def __init__(self, wiki, campaign):
        self.wiki, self.campaign, self.kind, self.editor = wiki, campaign, wiki.kind, wiki.editor
        self.site = Site(wiki.kind, f"{wiki.url}/{API_PATHS[wiki.kind]}")

    def backend(self, password=None):
        return open_wiki(self.site, self.campaign, self.wiki.user, password or self.wiki.password)

    def text(self, page_id):
        """With the last line end, which MediaWiki drops."""
        text = self.wiki.text(self.campaign, page_id)
        return text.rstrip("\n") + "\n" if text else None

    def edit(self, page_id, text):
        self.wiki.edit_by_hand(self.campaign, page_id, text)

    def delete(self, page_id):
        self.wiki.delete_by_hand(self.campaign, page_id)

    def move(self, page_id, new_id):
        self.wiki.move_by_hand(self.campaign, page_id, new_id)

    def replace_picture(self, name, data):
        self.wiki.replace_picture(self.campaign, name, data)

    def delete_picture(self, name):
        self.wiki.delete_picture(self.campaign, name)

    def back_up(self, to):
        return self.wiki.back_up(to)

    def revisions(self, page_id):
        return len(self.wiki.history(self.campaign, page_id))


def record_calls(backend, *methods):
    """The list that the names of these methods are added to as they are called."""
    calls = []

    def recorded(name, method):
        return lambda *arguments: calls.append(name) or method(*arguments)

    for name in methods:
        setattr(backend, name, recorded(name, getattr(backend, name)))
    return calls


def once(target, name, *, before=None, after=None, when=lambda *arguments: True):
    """Do something around the next call of a method."""
    method = getattr(target, name)

    def wrapped(*arguments, **options):
        if not when(*arguments):
            return method(*arguments, **options)
        setattr(target, name, method)
        if before:
            before()
        result = method(*arguments, **options)
        if after:
            after()
        return result

    setattr(target, name, wrapped)


def fail(error):
    def raiser():
        raise error

    return raiser


class Crash(BaseException):
    """The process is gone: nothing in the product may catch this."""
