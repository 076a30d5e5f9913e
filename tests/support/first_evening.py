"""A game of Panorama from its very start: Ann keeps the record, Bo plays and Gita is the GM."""

from app.campaign.people.founding import Founding
from tests.support.tables import Table, picture

SEEDS = {"Ann": ("Ash", "Anvil", "Abbey"), "Bo": ("Bell", "Bog", "Barge"), "Gita": ("Gate", "Gull", "Grove")}


def in_setup(app, library):
    return Table(app, library.found(Founding(title="Dawn", gm="Gita", players="Ann, Bo", you="Ann")))


def in_seeding(app, library):
    table = in_setup(app, library)
    for name, seeds in SEEDS.items():
        for seed in seeds:
            table[name].do("bring-seed", name=seed, picture=table[name].upload(picture(seed)))
    table["Gita"].do("set-phase", phase="Seeding")
    return table
