"""How often search finds what was meant and answers rightly, and how long a search by meaning takes.

python -m tests.benchmarks.finding FOLDER [--pages 10000]

FOLDER holds a record's `sessions.json` and its `queries.jsonl`.
"""

import random
import re
import statistics
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from whoosh import analysis, fields, index, qparser

from app.campaign.library import Library
from app.settings import Settings
from app.web import create_app
from tests.benchmarks.loading import serving
from tests.campaign.search import everyday
from tests.campaign.search.real_record import RealRecord, sessions_in
from tests.support.tables import Table
from tests.support.wikis import DokuWiki

_STYLES = ("question", "vague", "keywords", "sloppy")


@contextmanager
def _tablekeep(record, *, meaning):
    with TemporaryDirectory() as folder, closing(Library(Path(folder, "data"))) as library:
        app = create_app(library, Settings(data=library.data, meaning=meaning))
        host = Table(app, library.import_folder(record.write(Path(folder)))).host
        assert host.json("search", q="", wait=1)["meaning"] == ("ready" if meaning else "off")
        yield host


def ours(record, *, meaning):
    with _tablekeep(record, meaning=meaning) as host:
        return record.score(lambda query: sessions_in(host.json("search", q=query)))


def plain_whoosh(record, group):
    """As its manual shows: a document for each page, stemmed."""
    schema = fields.Schema(number=fields.STORED, text=fields.TEXT(analysis.StemmingAnalyzer()))
    with TemporaryDirectory() as folder:
        pages = index.create_in(folder, schema)
        with pages.writer() as writer:
            for each in record.sessions:
                writer.add_document(number=each["session"], text=record.texts[f"session/{each['session']}"])
        parse = qparser.QueryParser("text", schema, group=group).parse
        with pages.searcher() as searcher:
            return record.score(lambda query: [hit["number"] for hit in searcher.search(parse(query))])


def dokuwiki(record):
    with TemporaryDirectory() as folder, serving(DokuWiki, record, Path(folder)) as wiki:
        browser = wiki.browser()

        def search(query):
            html = browser.get(f"{wiki.url.rstrip('/')}/doku.php", params={"do": "search", "q": query}).text
            found = re.findall(r"session:(\d+)", html.partition("search_fulltextresult")[2])
            return list(map(int, dict.fromkeys(found)))

        return record.score(search)


def by_meaning(record, pages):
    """Seconds for each query's screen, on notes of two paragraphs drawn from the record's sentences."""
    rng, prose = random.Random(1), " ".join(record.texts.values())
    sentences = re.findall(r"[A-Z][^.=\n]{30,160}\.", prose)

    def note(number):
        return "\n\n".join(
            [f"====== Note {number} ======", *(" ".join(rng.sample(sentences, 3)) for _ in range(2))]
        )

    record.texts = {"start": record.texts["start"], **{f"note-{n}": note(n) for n in range(pages)}}
    with _tablekeep(record, meaning=True) as host:
        host.html("search", q="who is the best at this?")
        for each in record.queries:
            start = time.perf_counter()
            host.html("search", q=each["query"])
            yield time.perf_counter() - start


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--pages", type=int, help="Only time a search by meaning, on this many pages.")
@click.option("--questions", type=click.Path(exists=True, path_type=Path), default=everyday.QUESTIONS)
def main(folder, pages, questions):
    record = RealRecord(folder)
    if pages:
        cuts = [round(1000 * each) for each in statistics.quantiles(by_meaning(record, pages), n=20)]
        print(f"By meaning at {pages:,} pages: median {cuts[9]} ms, 95th percentile {cuts[18]} ms.")
        return
    print(f"| Right session in the first three | Of {len(record.queries)} | {' | '.join(_STYLES)} |")
    print("|---" * 6 + "|")
    for name, measure in {  # The model cannot be stopped once it has started, so words alone come first.
        "DokuWiki": lambda: dokuwiki(record),
        "Plain Whoosh, every word": lambda: plain_whoosh(record, qparser.AndGroup),
        "Plain Whoosh, any word": lambda: plain_whoosh(record, qparser.OrGroup),
        "Tablekeep, words alone": lambda: ours(record, meaning=False),
        "Tablekeep": lambda: ours(record, meaning=True),
    }.items():
        right = measure()
        print(
            f"| {name} | {right.total()} | {' | '.join(str(right[each]) for each in _STYLES)} |", flush=True
        )
    with TemporaryDirectory() as data:
        verdicts = Counter(verdict for verdict, *_ in everyday.judge(data, questions, meaning=True))
    print("\nEveryday questions:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))


if __name__ == "__main__":
    main()
