"""The rows about keeping a server: loading, syncing, restarting, memory and the commands."""

import re
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import mwclient

from tests.benchmarks.client import timed
from tests.benchmarks.downloads import download_dokuwiki, download_mediawiki
from tests.benchmarks.rig import Result
from wiki_sync.loop import Pace

_NOTE_CALLS = """
preg_match('/<methodName>(.*?)</', file_get_contents('php://input'), $call);
file_put_contents(__DIR__ . '/calls', ($call[1] ?? 'other') . "\\n", FILE_APPEND);
"""


def _mwclient_loop(rig):
    """Timed on 100 pages, and multiplied."""
    site = mwclient.Site(urlsplit(rig.mediawiki.url).netloc, "/", scheme="http", max_retries=0)
    pages = list(site.allpages(prefix=rig.mediawiki.title(rig.name, "")))
    some = rig.sample(pages, 100)
    with site.connection:
        return timed(lambda: [page.text() for page in some]) * len(pages) / len(some)


def _until_browsable(rig, wiki):
    """Until the last page to be listed can be shown."""
    with closing(rig.new_tablekeep()) as tablekeep:
        tablekeep.start()
        began, job = time.perf_counter(), tablekeep.connect(rig.name, wiki)
        while (
            tablekeep.host.send(f"/c/{rig.name}/{max(rig.campaign.texts)}") and tablekeep.host.status != 200
        ):
            assert not (error := tablekeep.call(f"/jobs/{job['id']}")["error"]), error
            time.sleep(0.02 + (time.perf_counter() - began) / 100)
        return time.perf_counter() - began


def load(rig):
    for wiki, download, place in (
        (rig.dokuwiki, download_dokuwiki, rig.name),
        (rig.mediawiki, download_mediawiki, rig.mediawiki.title(rig.name, "")),
    ):
        download(rig, wiki, place)  # The first time warms the wiki.
        bare, ours = download(rig, wiki, place), _until_browsable(rig, wiki)
        work, figure = f"First load from {type(wiki).__name__}", f"{ours:.2f} s ({ours / bare:.2f} ×)"
        yield Result(work, figure, f"downloading {bare:.2f} s", "1.5 × downloading", ours <= 1.5 * bare)
    loop = _mwclient_loop(rig)
    figure, beside = f"{ours:.2f} s ({loop / ours:.0f} × quicker)", f"mwclient's loop {loop:.1f} s"
    yield Result(work, figure, beside, "20 × quicker", loop >= 20 * ours)


def _calls_during(wiki, work):
    (log := wiki.folder / "calls").write_text("")
    wiki.configure(_NOTE_CALLS)
    work()
    wiki.configure()
    return Counter(log.read_text().split())


def sync(rig):
    """The wiki itself notes what it is asked."""
    seat = rig.seat()
    rig.tablekeep.call(f"/c/{rig.name}/sync", {})

    def watch():
        for _ in range(10):
            seat.poll()
            time.sleep(1)

    playing = _calls_during(rig.dokuwiki, watch)
    listings = playing.pop("dokuwiki.getPagelist", 0)
    ours = f"{listings} listings and {playing.total()} other calls in 10 s"
    yield Result("Sync with nothing changed", ours, "", "listings only", listings > 0 and not playing)
    if rig.first_of("backing off", None)[0] == rig.size:
        time.sleep(Pace().attention)
        idle = _calls_during(rig.dokuwiki, lambda: time.sleep(20)).total()
        yield Result("Sync a minute after play", f"{idle} calls in 20 s", "", "fewer", idle < listings)


def memory(rig, work="Memory, since the first load"):
    """The most that the server has ever held, after the rows before this one."""
    status = Path(f"/proc/{rig.tablekeep.server.process.pid}/status").read_text()
    peak, now = (int(re.search(rf"{name}:\s+(\d+)", status)[1]) * 1024 / 1e6 for name in ("VmHWM", "VmRSS"))
    yield Result(work, f"{now:.0f} MB, at most {peak:.0f} MB", "", "300 MB", peak < 300)


def restart(rig):
    tablekeep, [page_id] = rig.tablekeep, rig.entities(1)
    tablekeep.call(f"/c/{rig.name}/sync", {})
    tablekeep.await_index(rig.name)
    tablekeep.server.stop()
    index = tablekeep.commands.data / "campaigns" / rig.name / "index"

    bulk = max(index.iterdir(), key=lambda file: file.stat().st_size)
    written, began = bulk.stat().st_mtime_ns, time.perf_counter()
    tablekeep.start()
    tablekeep.host.time(rig.campaign.titles[page_id], f"/c/{rig.name}/{page_id}")
    seconds = time.perf_counter() - began
    tablekeep.await_index(rig.name)
    kept = bulk.exists() and bulk.stat().st_mtime_ns == written
    ours = f"{seconds:.2f} s, index {'kept' if kept else 'rewritten'}"
    yield Result("Restart until the first page", ours, "", "3 s", seconds < 3 and kept)
    seat = rig.seat()
    for page_id in rig.entities(300):
        seat.view(page_id)
        seat.client.time("", f"{seat.base}search", q=rig.campaign.titles[page_id])
        time.sleep(0.05)  # So that the server has worked out all its derived data by the end.
    yield from memory(rig, "Memory, since that restart")


def commands(rig):
    tablekeep, folder = rig.new_tablekeep(), rig.campaign.write(rig.folder / "commands")

    def run(*words):
        status, _, errors = tablekeep.commands.run(*words)
        assert status == 0, errors

    seconds = {"`check`": min(timed(run, "check", folder) for _ in range(3))}
    tablekeep.start()
    seconds["`import`"] = timed(run, "import", folder)
    seconds["Index build, after it"] = timed(tablekeep.await_index, rig.name)
    seconds["`status`"] = timed(run, "status", rig.name)
    seconds["`export`"] = timed(run, "export", rig.name, rig.folder / "exported")
    seconds["`backup`"] = timed(run, "backup", rig.folder / "backup.zip")
    tablekeep.close()
    for work, figure in seconds.items():
        size, first = rig.first_of(work, figure)
        if work == "`check`" and rig.size == 1_000:
            yield Result(work, f"{figure:.2f} s", "", "1 s", figure < 1)
        elif size == rig.size:
            yield Result(work, f"{figure:.2f} s")
        else:
            yield Result(work, f"{figure:.2f} s", "", "linear", figure / rig.size <= 1.5 * first / size)
    if rig.first_of("--help", None)[0] == rig.size:
        figure = min(timed(run, "--help") for _ in range(3))
        yield Result("`--help`", f"{figure:.2f} s", "", "0.2 s", figure < 0.2)
