"""A sample campaign of each game.

Each is a folder of pages beside this file, which is the story so far, and an evening of moves played on top,
which gives it a history, secrets and something to publish. A sample is known by a mark in its database and
never by its name, so a group's own campaign is never taken for one.
"""

import threading
from pathlib import Path

from app.campaign.actions import registry
from app.campaign.adopting.folders import BroughtFolder
from app.campaign.campaign import Campaign
from app.campaign.library import Library
from app.campaign.people.seats import need_seat
from app.campaign.storage import schema
from app.demo.evenings import EVENINGS

_HERE = Path(__file__).parent
_MARK = "sample"
_adding = threading.Lock()


def sample_of(campaign: Campaign) -> str:
    """Which sample a campaign is, if any."""
    return schema.setting(campaign.database, _MARK)


def open_samples(library: Library) -> list[Campaign]:
    """The samples, Panorama's first. Those that are missing are added, and the others stay as they are."""
    with _adding:
        present = {sample_of(campaign): campaign for campaign in library.campaigns()}
        return [present.get(sample) or _add(library, sample) for sample in EVENINGS]


def _add(library: Library, sample: str) -> Campaign:
    name, number = sample, 1
    while name in library.names():
        number += 1
        name = f"{sample}-{number}"
    with library.adding(name) as campaign:
        for picture in (_HERE / "art").glob("*.jpg"):
            campaign.pictures.keep(picture.name, picture.read_bytes())
        with campaign.database.transaction():
            schema.set_setting(campaign.database, _MARK, sample)
            for page_id, text in BroughtFolder.read(_HERE / sample).texts.items():
                campaign.store.save(page_id, text.replace(f"{sample}:", f"{name}:"), "Add the sample")
        campaign.reload()
        for who, action, inputs in EVENINGS[sample]:
            model = registry.find(campaign.game, action)
            campaign.perform(need_seat(campaign.start, who), registry.parse(model, inputs))
    return campaign
