"""The rows about keeping a server: loading, syncing, restarting, memory and the commands."""

import re
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.client import timed
from tests.benchmarks.downloads import download_dokuwiki, download_mediawiki
from tests.benchmarks.rig import Result

_COUNT_BYTES = """
ob_start(function ($reply) {
    $headers = implode('', [...headers_list(), ...array_values(getallheaders()), $_SERVER['REQUEST_URI']]);
    $bytes = strlen($reply . $headers) + (int) ($_SERVER['CONTENT_LENGTH'] ?? 0);
    file_put_contents(__DIR__ . '/traffic', "$bytes\\n", FILE_APPEND);
    return $reply;
}, 0, 0);
"""
_WATCHED_SECONDS = 30
_SETTLING_SECONDS = 65
"""For so long after a change, the wiki's feed may be asked for it again."""


def _until_browsable(rig, wiki):
    """Until the last page to be read can be shown."""
    last = max(rig.campaign.texts.keys() - {"start"})
    with closing(rig.new_tablekeep()) as tablekeep:
        tablekeep.start()
        began, job = time.perf_counter(), tablekeep.connect(rig.name, wiki)
        while tablekeep.host.send(f"/c/{rig.name}/{last}") and tablekeep.host.status != 200:
            assert not (error := tablekeep.call(f"/jobs/{job['id']}")["error"]), error
            time.sleep(0.02 + (time.perf_counter() - began) / 100)
        return time.perf_counter() - began


def load(rig):
    for wiki, download, place in (
        (rig.dokuwiki, download_dokuwiki, rig.name),
        (rig.mediawiki, download_mediawiki, rig.mediawiki.address(rig.name, "")),
    ):
        download(rig, wiki, place)  # The first time warms the wiki.
        bare, ours = download(rig, wiki, place), _until_browsable(rig, wiki)
        work, figure = f"First load from {type(wiki).__name__}", f"{ours:.2f} s ({ours / bare:.2f} ×)"
        yield Result(work, figure, f"downloading {bare:.2f} s", "1.5 × downloading", ours <= 1.5 * bare)


def _look_on(seat, seconds):
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        seat.poll(wait=min(left, 20))


def sync(rig):
    """The wiki itself counts the bytes, while a seat looks on. Then somebody edits a page there."""
    seat, wiki = rig.seat(), rig.dokuwiki
    rig.tablekeep.call(f"/c/{rig.name}/sync", {})
    _look_on(seat, _SETTLING_SECONDS)
    (log := wiki.folder / "traffic").write_text("")
    wiki.configure(_COUNT_BYTES)
    _look_on(seat, _WATCHED_SECONDS)
    wiki.configure()
    traffic = sum(map(int, log.read_text().split())) * 60 / _WATCHED_SECONDS / 1000
    yield Result("An idle table's traffic", f"{traffic:.0f} KB a minute", "", "50 KB", 0 < traffic <= 50)
    delays = []
    for number, page_id in enumerate(rig.sample(rig.campaign.ids["note"], 4)):
        time.sleep(0.5 * number)
        wiki.edit_by_hand(rig.name, page_id, lambda text: f"{text} Typed-by-hand.")
        began = time.perf_counter()
        while seat.view(page_id) and b"Typed-by-hand" not in seat.client.body:
            seat.poll(wait=5)
        delays.append(time.perf_counter() - began)
    yield Result(
        "A hand edit, until it shows",
        f"{min(delays):.1f} to {max(delays):.1f} s",
        "",
        "3 s",
        max(delays) <= 3,
    )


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
    began = time.perf_counter()
    tablekeep.start()
    tablekeep.host.time(rig.campaign.titles[page_id], f"/c/{rig.name}/{page_id}")
    seconds = time.perf_counter() - began
    tablekeep.await_index(rig.name)
    yield Result("Restart until the first page", f"{seconds:.2f} s", "", "6 s", seconds < 6)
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
