"""What any table does, whichever game it plays: the roster, tending pages, rulings and the GM's secrets."""

from app.rules import maps
from app.rules.common import roster, secrets, tending
from app.rules.move import Action

ACTIONS: tuple[type[Action], ...] = (
    roster.AddParticipant,
    roster.ChangeRole,
    roster.RemoveParticipant,
    roster.SetOrder,
    roster.SetRecordKeeper,
    tending.WriteNote,
    tending.Rename,
    tending.SetPicture,
    tending.MergePages,
    tending.RuleOnFinding,
    secrets.KeepSecret,
    secrets.DropSecret,
    secrets.RevealSecret,
    *maps.ACTIONS,
)
HIDDEN = (
    secrets.Secret,
    maps.HiddenPin,
)
