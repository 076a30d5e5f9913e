"""Byzantine: denizens, and their connections to the Great City.

A *denizen* (`record`) is defined by *connections*, each of which takes and gives `energy`. One that takes
more is explained by a passion or an obligation (`passions`). A player finds them through an `interview`, and
adds `capabilities`. Those rules give *faults*, which the `review` lists and `fixes` mends. In play the GM
changes the connections, and the sheet keeps a `history`. All the sheets together make the `city`.
"""

from app.games.byzantine.rules.game import GAME

__all__ = ["GAME"]
