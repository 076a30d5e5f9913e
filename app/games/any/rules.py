"""It adds nothing."""

from app.rules import moves
from app.rules.game import Game

GAME = Game("Any", moves.ACTIONS, hidden=(), audit=moves.audit, prompts=moves.prompts)
