"""Whole records as groups keep them, adopted unaided. In their files, `@@ kind title` opens a page."""

import re
from pathlib import Path

import pytest

from app.campaign.adopting.proposal import Choices
from app.campaign.adopting.requests import FolderToImport, WikiToAdopt
from tests.support.groups import everything_on, put, wiki_with
from tests.support.tables import SAMPLES, Table


def record(name):
    """Each page's right kind, which is None for what is no page, and its text."""
    text = (SAMPLES / f"layouts/{name}.txt").read_text(encoding="utf-8")
    kinds, titles, texts = (re.split(r"(?m)^@@ (\S+) (.+)\n", text)[n::3] for n in (1, 2, 3))
    right = {title: kind for title, kind in zip(titles, kinds, strict=True) if kind != "-"}
    return right, dict(zip(titles, texts, strict=True))


def wrong(proposal, right):
    got = {title: row.sort.kind for row in proposal.rows for title in row.titles if row.sort.kind}
    return {t: got.get(t) for t in got.keys() | right.keys() if got.get(t) != right.get(t)}


def unwatched(*progress):
    pass


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wiki", "name", "gm", "players"),
    [
        ("dokuwiki", "flat-heists", "GM", ["Tom", "Wen"]),
        ("dokuwiki", "par-chapitre", "Thibault", ["Camille", "Hugo", "Inès"]),
        ("dokuwiki", "mascarada", "Íñigo", ["Bea", "Raúl"]),
        ("mediawiki", "west-marches", "Carl", ["Dana", "Eli", "Fay", "Gus"]),
        ("mediawiki", "verschachtelt", "Katrin", ["Jana", "Micha", "Olli", "Steffi"]),
    ],
    indirect=["wiki"],
)
def test_a_wiki_comes_in_unaided(app, library, tmp_path, wiki, name, gm, players):
    right, texts = record(f"{name}.{wiki.kind}")
    with wiki_with(wiki.kind, tmp_path / "theirs", {}) as theirs:
        theirs.configure("$wgLanguageCode = 'de';" if name == "verschachtelt" else "")
        put(theirs, texts)
        before = everything_on(theirs)
        asked = WikiToAdopt(url=theirs.url, campaign="ours", user=theirs.user, password=theirs.password)
        proposal = asked.survey(library, unwatched)
        assert wrong(proposal, right) == {}
        table = Table(app, proposal.adopt(Choices(), unwatched))
        start = table.campaign.start
        assert (start.gm, [each.name for each in start.participants if each.plays]) == (gm, players)
        assert (len(table.campaign.world), table.report()["findings"]) == (len(right) + 1, [])
        assert before.items() < everything_on(theirs).items()


def test_a_vault_comes_in_unaided(library, tmp_path):
    right, texts = record("starship.vault")
    for path, text in texts.items():
        Path(tmp_path, "haul", path).parent.mkdir(parents=True, exist_ok=True)
        Path(tmp_path, "haul", path).write_text(text, encoding="utf-8")
    proposal = FolderToImport(folder=tmp_path / "haul").survey(library, unwatched)
    assert wrong(proposal, {path.removesuffix(".md"): kind for path, kind in right.items()}) == {}
