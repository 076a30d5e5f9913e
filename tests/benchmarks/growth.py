"""The rows about a large campaign: nothing that a seat does may slow down as the record grows."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from app.campaign.library import Library
from app.settings import Settings
from app.web import create_app
from tests.benchmarks.campaigns import GM, SEATS, City, Panorama
from tests.benchmarks.client import Times, interleaved
from tests.benchmarks.rig import Result, Seat
from tests.hosting.walking import routes

_WHOLE_RECORD = ("export.zip", "status")
"""These return all of a campaign, so they are timed with the commands."""
_SLOW = 0.1
_CROWD_SECONDS = 20


def growth(rig):
    """Each view follows an action, so whatever the action left to be worked out later is paid for."""
    seat = rig.seat()
    # As many pages at every size, since each action makes its page longer.
    elements = rig.sample(seat.others_elements(), 20)

    def idle_poll(_):
        seat.poll()
        seconds = seat.poll()
        return seconds if seat.client.status == 204 else None

    def pause(_):
        time.sleep(0.05)

    measures = {
        "Action": seat.act,
        "Entity page after it": seat.view,
        "Seat's home after it": lambda _: seat.home(),
        "Idle poll": idle_poll,
    }
    interleaved(elements, *measures.values())
    for work, times in zip(measures, interleaved(elements * 5, *measures.values(), pause), strict=False):
        size, first = rig.first_of(work, times.median)
        if size == rig.size:
            yield Result(work, str(times))
        else:
            ratio = times.median / first
            yield Result(
                work, f"{times} ({ratio:.2f} ×)", "", f"1.1 × at {size:,} pages", round(ratio, 1) <= 1.1
            )


def _inputs(rig):
    """Values for every screen's address and query. A screen ignores those it does not take."""
    campaign = rig.campaign
    hub, other = campaign.ids["element"][:2]
    path = {"campaign": rig.name, "page_id": hub, "width": 320, "name": "describe", "part": "review"}
    query = {"page": hub, "around": hub, "from": hub, "to": other, "session": campaign.ids["session"][-1]}
    if isinstance(campaign, City):
        return path, query | {"denizen": campaign.ids["denizen"][0], "name": campaign.titles[hub]}
    character = campaign.ids["character"][0]
    query |= {"character": character, "trait": next(iter(campaign.traits[character]))}
    return path, query | {"conflict": campaign.ids["conflict"][-1], "name": campaign.pictures[0]}


def _screens(rig):
    with closing(Library(rig.folder / "empty")) as library:
        found = routes(create_app(library, Settings(data=library.data)))
    return [r for r in found if r.method == "GET" and r.in_campaign and r.name not in _WHOLE_RECORD]


def screens(rig):
    """Every GET route of a campaign, as the GM. An action comes before each round of them."""
    gm, player, (values, query) = rig.seat(GM), rig.seat(), _inputs(rig)
    host, elements, times, closed = rig.tablekeep.host, player.others_elements(), {}, []

    def visit(route, client):
        name = rig.campaign.pictures[0] if "pictures" in route.rule else values["name"]
        wanted = query | {"q": rig.campaign.words(1)[0]} if "search" in route.rule else query
        return client.send(route.path(**values | {"name": name}), **wanted)

    clients, first = {}, {}
    for route in _screens(rig):
        for client in (gm.client, host):
            first[route] = visit(route, client)
            assert client.status < 500, f"{route.rule}: {client.status}"
            if client.status < 400:
                clients[route] = client
                break
        else:
            closed.append(route.name)
    for _ in range(20):
        player.act(rig.rng.choice(elements))
        for route, client in clients.items():
            times.setdefault(route, Times()).append(visit(route, client))
    ranked = sorted(times, key=lambda route: -times[route].p95)
    for route in [each for each in ranked if times[each].p95 >= _SLOW] or ranked[:1]:
        work = f"Slowest of {len(times)} routes: `{_called(route)}`"
        yield Result(work, str(times[route]), "", "100 ms", times[route].p95 < _SLOW)
    cold = sorted(clients, key=lambda route: -first[route])[:3]
    yield Result("Slowest first calls", ", ".join(f"`{_called(r)}` {first[r] * 1000:.0f} ms" for r in cold))
    yield Result("Routes with nothing to show here", ", ".join(f"`{name}`" for name in sorted(set(closed))))


def _called(route):
    return re.sub(r"/c/<campaign>|\w+:", "", route.rule)


def live(rig):
    """From sending a move until each of 50 waiting seats has heard of it."""
    mover, seats = rig.seat(), [rig.seat(SEATS[number % len(SEATS)]) for number in range(50)]
    times = Times()

    def hear(seat):
        seat.poll(wait=20)
        return time.perf_counter()

    with ThreadPoolExecutor(len(seats)) as pool:
        for page_id in rig.sample(mover.others_elements(), 15):
            for seat in seats:
                seat.poll()
            waiting = [pool.submit(hear, seat) for seat in seats]
            time.sleep(0.3)
            began = time.perf_counter()
            mover.act(page_id)
            heard = [each.result() - began for each in waiting]
            if min(heard) > 0:  # Otherwise the sync changed something first.
                times += heard
            time.sleep(1.5)
    yield Result("A move, until another of 50 seats knows", str(times), "", "50 ms", times.median < 0.05)


def crowd(rig):
    """Each seat waits for a change, fetches its screen again, and acts every ten seconds."""
    tablekeep, campaigns = rig.tablekeep, [rig.campaign]
    for number in range(9):
        campaigns.append(other := Panorama(f"table-{number}", 100, seed=10 + number))
        tablekeep.call("/import", {"folder": str(other.write(rig.folder))})
        tablekeep.await_index(other.name)
    seats = [Seat(tablekeep, campaign, name) for campaign in campaigns for name in SEATS]
    for seat in seats:
        seat.home()
    times, errors, over = Times(), [], threading.Event()

    def attempt(request, *arguments):
        try:
            times.append(request(*arguments))
        except (AssertionError, OSError) as error:
            errors.append(error)

    def play(number):
        seat, turn = seats[number], time.monotonic() + 10 * number / len(seats)
        elements, acts = seat.others_elements(), seat.name in SEATS[:-1]
        while not over.is_set():
            if acts and time.monotonic() > turn:
                turn += 10
                attempt(seat.act, elements[int(turn) % len(elements)])
            seat.poll(wait=1)
            if seat.client.status == 200:
                attempt(seat.home)

    with ThreadPoolExecutor(len(seats)) as pool:
        playing = pool.map(play, range(len(seats)))
        try:
            edits = _edit_the_wiki(rig, time.monotonic() + _CROWD_SECONDS)
        finally:
            over.set()
        list(playing)
    ours = f"{times}, {len(errors)} errors in {len(times):,} requests, {edits} pages edited on the wiki"
    yield Result("50 seats in 10 campaigns", ours, "", "100 ms, no error", times.p95 < _SLOW and not errors)


def _edit_the_wiki(rig, until):
    """A page a second, so that the sync always has something to bring."""
    notes, edits = rig.campaign.ids["note"], 0
    while time.monotonic() < until:
        rig.dokuwiki.edit_by_hand(rig.name, notes[edits % len(notes)], lambda text: f"{text} More.")
        edits += 1
        time.sleep(1)
    return edits
