"""Real wikis that hold a generated campaign, indexed.

Filling one takes minutes, so it is kept in the temporary folder under a digest of its pages. A run works on a
copy, because it edits them.
"""

import hashlib
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from tests.support.groups import dump_of, index
from tests.support.wikis import DokuWiki, MediaWiki
from wiki_sync.markup import convert, markup_for

KEPT = Path(tempfile.gettempdir()) / "tablekeep-bench-wikis"


def _fill_dokuwiki(wiki, campaign, folder):
    shutil.move(folder / "art", wiki.folder / "data/media" / campaign.name / "art")
    shutil.move(folder, wiki.folder / "data/pages")
    index(wiki)


def _fill_mediawiki(wiki, campaign, folder):
    source, target = (markup_for(dialect, campaign.name) for dialect in ("dokuwiki", "mediawiki"))
    pages = {
        wiki.address(campaign.name, page_id): convert(text, page_id, source, target)[0]
        for page_id, text in campaign.texts.items()
    }
    (folder / "dump.xml").write_text(dump_of(pages), encoding="utf-8")
    for name in campaign.pictures:
        (folder / "art" / name).rename(folder / "art" / target.naming.media(name))
    wiki.maintain("importImages.php", folder / "art")
    wiki.maintain("importDump.php", "--no-updates", "--username-prefix=bench", folder / "dump.xml")
    wiki.maintain("rebuildtextindex.php")


_FILL = {DokuWiki: _fill_dokuwiki, MediaWiki: _fill_mediawiki}


def filled(kind, campaign):
    """The folder of a wiki that is not running."""
    digest = hashlib.sha256(repr(campaign.texts).encode()).hexdigest()[:12]
    folder = KEPT / f"{kind.kind}-{len(campaign.texts)}-{digest}"
    KEPT.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "filled").exists():
            shutil.rmtree(folder, ignore_errors=True)
            wiki = kind(folder)
            wiki.start()  # The first start sets it up.
            wiki.stop()
            with tempfile.TemporaryDirectory() as scratch:
                _FILL[kind](wiki, campaign, campaign.write(Path(scratch)))
            (folder / "filled").touch()
    return folder


@contextmanager
def serving(kind, campaign, parent):
    original = filled(kind, campaign)
    wiki = kind(Path(shutil.copytree(original, parent / kind.kind)))
    for settings in wiki.folder.glob("LocalSettings.php"):  # MediaWiki's names the database's folder.
        settings.write_text(settings.read_text().replace(str(original), str(wiki.folder)))
    wiki.configure()
    try:
        wiki.start()
        yield wiki
    finally:
        wiki.stop()
