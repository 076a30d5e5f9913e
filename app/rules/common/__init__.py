"""What any table does, whichever game it plays: the roster, tending pages, rulings, secrets and maps."""

from app.rules import maps, withheld
from app.rules.common import roster, secrets, tending
from app.rules.move import Action
from app.rules.moves import narrating

ACTIONS: tuple[type[Action], ...] = (
    *roster.ACTIONS,
    tending.WriteNote,
    tending.Rename,
    tending.SetPicture,
    tending.MergePages,
    tending.RuleOnFinding,
    secrets.KeepSecret,
    secrets.DropSecret,
    secrets.RevealSecret,
    *maps.ACTIONS,
    *narrating.ACTIONS,
)
HIDDEN = (secrets.Secret, maps.HiddenPin, *withheld.HIDDEN)
