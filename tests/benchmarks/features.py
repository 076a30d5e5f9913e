"""Maps, the write-up and a page's history, each against its time at the smallest size."""

import json

from tests.benchmarks.campaigns import GM
from tests.benchmarks.client import Times
from tests.benchmarks.rig import Result

_PINS = 100
_WRITE_UPS = 5


def features(rig):
    gm, campaign, host = rig.seat(GM), rig.campaign, rig.tablekeep.host

    def act(action, **inputs):
        headers = {"Content-Type": "application/json", "Tablekeep-Seat": GM}
        return host.time('"page"', f"/api{gm.base}actions/{action}", json.dumps(inputs).encode(), headers)

    def write_up(number):
        known = (campaign.titles[each] for each in rig.entities(10))
        notes = "\n\n".join(f"{name} {campaign.phrase(38)}." for name in known)
        return act("write-up", notes=f"{notes}\n\nThen came [[Stranger {number}]].")

    act("make-map", name="The coast", picture=campaign.pictures[0])
    pinned = rig.entities(_PINS)
    times = {
        "Pinning a page": [
            act("pin-page", map="map/the-coast", page=each, across=rig.rng.uniform(0, 100), down=number % 100)
            for number, each in enumerate(pinned)
        ],
        f"A map with up to {_PINS} pins": [
            gm.client.time("pins", f"{gm.base}map/the-coast") for _ in range(20)
        ],
        "A page's history": [gm.client.time("<main", f"{gm.base}history", page=each) for each in pinned[:20]],
        "A write-up of 400 words": [write_up(number) for number in range(_WRITE_UPS)],
    }
    for work, seconds in times.items():
        size, first = rig.first_of(work, Times(seconds).median)
        growth = "" if size == rig.size else f" ({Times(seconds).median / first:.2f} ×)"
        yield Result(work, f"{Times(seconds)}{growth}")
