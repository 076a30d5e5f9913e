"""Panorama, Mike Holmes's game of a world that grows out of artwork.

In the order of the rulebook: `setup` and `art` come before play, and `seeding` opens it. At any time there
are `characters` with their `traits`, the `experts` among them, `elements`, `links`, and `asking` the
`questions` that earn `points`. `adoption` gives players their characters, who serve `factions`. In `scenes`,
`conflicts` go through `bidding`, `fate` and `dice`, and their `witnesses` make and break `reputation`.

The pages are in `record`, and `table` reads the start page.
"""

from app.games.panorama.rules.game import GAME

__all__ = ["GAME"]
