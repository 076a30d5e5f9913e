"""The rows in which Tablekeep and the wikis do the same work."""

import itertools
import json
import re
import xmlrpc.client

from tests.benchmarks.campaigns import GM, Lopsided
from tests.benchmarks.client import interleaved
from tests.benchmarks.rig import Result
from tests.search_index.generated import mistype

_XML = {"Content-Type": "text/xml"}


def _now_and_then(measure):
    """MediaWiki is so much slower that it is given one input in five."""
    turns = itertools.cycle(range(5))
    return lambda each: None if next(turns) else measure(each)


def _result(work, times, share=None):
    ours, dokuwiki, mediawiki = times
    beside = f"DokuWiki {dokuwiki}, MediaWiki {mediawiki}"
    if share is None:
        return Result(work, str(ours), beside)
    met = ours.median <= share * dokuwiki.median
    ratios = f"{ours.median / dokuwiki.median:.2f} / {ours.p95 / dokuwiki.p95:.2f} ×"
    return Result(work, f"{ours} ({ratios})", beside, f"{share} × DokuWiki", met)


def page(rig):
    seat, titles = rig.seat(), rig.campaign.titles
    doku, media = rig.on(rig.dokuwiki), rig.on(rig.mediawiki)

    def on_dokuwiki(page_id):
        seconds = doku.time(titles[page_id], "/doku.php", id=rig.dokuwiki.title(rig.name, page_id))
        assert b"do=logout" in doku.body
        return seconds

    def on_mediawiki(page_id):
        return media.time(titles[page_id], "/index.php", title=rig.mediawiki.address(rig.name, page_id))

    other = rig.seat(GM)
    elements = rig.sample(other.others_elements(), 20)

    def move(page_id):
        other.act(rig.rng.choice(elements))

    def views(page_ids):
        """During play: another seat makes a move before each."""
        return interleaved(page_ids, move, seat.view, on_dokuwiki, _now_and_then(on_mediawiki))[1:]

    # A multiple of five, so that MediaWiki is shown the same pages each time round.
    pages = rig.entities(300)
    pages = pages[len(pages) % 5 :]
    yield _result("A page during play, the first time that anybody asks", views(pages), 0.5)
    yield _result("A page during play", views(pages), 0.5)
    if isinstance(rig.campaign, Lopsided):
        for work, kind in (("The element with the most links", "element"), ("The 200 KB session", "session")):
            views(rig.campaign.ids[kind][:1])
            yield _result(work, views(rig.campaign.ids[kind][:1] * 40), 0.5)


def _queries(rig, count):
    """No two alike: a word, two words of one page, or a page's name."""
    queries = {}
    while len(queries) < count:
        [page_id] = rig.entities(1)
        words = re.findall(r"(?<= )[a-z]{4,}(?= )", re.sub(r"\*\*.*?\*\*", "", rig.campaign.texts[page_id]))
        for query in (*rig.sample(words, 1), " ".join(rig.sample(words, 2)), rig.campaign.titles[page_id]):
            queries[query.lower()] = None
    return [query for query in queries if query]


def search(rig):
    seat, doku, media = rig.seat(), rig.on(rig.dokuwiki), rig.on(rig.mediawiki)

    def ours(query):
        seconds = seat.client.time("", f"{seat.base}search", q=query)
        assert re.search(rb">[1-9][\d,]* pages? found", seat.client.body), f"Nothing found for {query}"
        return seconds

    measures = (
        ours,
        lambda q: doku.time("search_hit", "/doku.php", do="search", id="start", q=q),
        _now_and_then(lambda q: media.time("mw-search-result", "/index.php", search=q, fulltext=1)),
    )
    queries = [query for query in _queries(rig, 220) if min(map(len, query.split())) > 2]
    interleaved(queries[:20], *measures)
    yield _result("Search page", interleaved(queries[20:], *measures), 0.5)


def suggest(rig):
    """The wikis are given what was meant, and Tablekeep is given one in four with a typo."""
    seat, doku, media = rig.seat(), rig.on(rig.dokuwiki), rig.on(rig.mediawiki)
    names = [rig.campaign.titles[each].lower() for each in rig.entities(300)]
    typed = list(dict.fromkeys(name[: rig.rng.randint(3, 10)].strip() for name in names * 3))[:320]

    def ours(text):
        slip = len(text) > 5 and rig.rng.random() < 0.25
        return seat.client.time("", f"{seat.base}suggest", q=mistype(rig.rng, text) if slip else text)

    measures = (
        ours,
        lambda text: doku.time("", "/lib/exe/ajax.php", {"call": "qsearch", "q": text}),
        _now_and_then(lambda text: media.time("[", "/api.php", action="opensearch", search=text)),
    )
    interleaved(typed[:20], *measures)
    yield _result("Suggestions", interleaved(typed[20:], *measures), 1)


def action(rig):
    """The wikis' pages are not Tablekeep's, since its sync would meet those saves as conflicts."""
    seat, doku, media = rig.seat(), rig.on(rig.dokuwiki), rig.on(rig.mediawiki)
    media.time("csrftoken", "/api.php", action="query", meta="tokens", format="json")
    token, numbers = json.loads(media.body)["query"]["tokens"]["csrftoken"], itertools.count()

    def longer(page_id):
        return f"{rig.campaign.texts[page_id]}  * **Ann asks:** {rig.campaign.phrase(12)} {next(numbers)}?\n"

    def on_dokuwiki(page_id):
        saved = (rig.dokuwiki.title("saves", page_id), longer(page_id), {"sum": "Ann asks"})
        call = xmlrpc.client.dumps(saved, "wiki.putPage").encode()
        return doku.time("<boolean>1", "/lib/exe/xmlrpc.php", call, _XML)

    def on_mediawiki(page_id):
        edit = {"title": rig.mediawiki.address("saves", page_id), "text": longer(page_id), "token": token}
        return media.time("Success", "/api.php", edit, action="edit", format="json")

    pages = rig.sample(seat.others_elements(), 100)
    measures = (seat.act, on_dokuwiki, _now_and_then(on_mediawiki))
    interleaved(pages[:10], *measures)
    yield _result("An action, durably saved", interleaved(pages * (100 // len(pages)), *measures), 0.5)
