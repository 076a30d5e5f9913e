"""The row about adopting a wiki that is laid out in a group's own way. Run it alone, with `--size 5000`."""

import re
import time
from contextlib import closing

from tests.benchmarks.downloads import download_dokuwiki, download_mediawiki
from tests.benchmarks.rig import Result
from tests.support.groups import wiki_with

_GROUPS = ("NPCs", "NPCs", "Places", "Factions", "Items", "Lore", "Sessions")


def _pages(rig, kind):
    """Namespaces on DokuWiki, and on MediaWiki bare titles with categories and infoboxes."""
    groups = [_GROUPS[n % len(_GROUPS)] for n in range(rig.size)]
    names = [
        f"Session {n}" if g == "Sessions" else f"{rig.campaign.phrase(2)} x{n}" for n, g in enumerate(groups)
    ]
    names = [re.sub(r"[^A-Za-z0-9 ]", "", name).strip().capitalize() for name in names]
    doku = kind == "dokuwiki"
    titles = (
        [f"old:{g}:{n}".lower().replace(" ", "_") for g, n in zip(groups, names, strict=True)]
        if doku
        else names
    )
    for title, name, group in zip(titles, names, groups, strict=True):
        text = "\n\n".join(f"{rig.campaign.phrase(40)} [[{link}]]." for link in rig.sample(titles, 3))
        traits = (
            f"Navigation {rig.rng.randint(1, 40)}, Sly {rig.rng.randint(1, 40)}" if group == "NPCs" else ""
        )
        if doku:
            yield title, f"====== {name} ======\n{text}\n\n{traits and f'Traits: {traits}'}\n"
        else:
            yield title, f"{{{{Infobox|name={name}|traits={traits}}}}}\n{text}\n[[Category:{group}]]"


def adopt(rig):
    for kind, download, place in (
        ("dokuwiki", download_dokuwiki, "old"),
        ("mediawiki", download_mediawiki, ""),
    ):
        with (
            wiki_with(kind, rig.folder / f"theirs-{kind}", dict(_pages(rig, kind))) as wiki,
            closing(rig.new_tablekeep()) as tablekeep,
        ):
            download(rig, wiki, place)  # The first time warms the wiki.
            bare = download(rig, wiki, place)
            tablekeep.start()
            asked = {"campaign": "theirs", "url": wiki.url, "user": wiki.user, "password": wiki.password}
            began, job = time.perf_counter(), tablekeep.call("/adopt", asked)
            tablekeep.finish(job)
            surveyed = time.perf_counter() - began
            tablekeep.finish(tablekeep.call(f"/adopt/{job['id']}", {"game": "Panorama"}))
            seconds = time.perf_counter() - began
            assert len(tablekeep.call("/c/theirs/pages")["pages"]) == rig.size + 1
        yield Result(
            f"Adopt a {type(wiki).__name__}",
            f"{seconds:.1f} s, of which the survey {surveyed:.1f} s",
            f"A bare download: {bare:.1f} s",
        )
