"""What the record-keeper's choices about the wiki have in common."""

from collections.abc import Callable

from app.campaign.actions.text_action import LiveMove, TextAction
from app.rules.inputs import PageId
from app.rules.refusal import Stale
from app.rules.seat import Right
from wiki_sync.store import Outdated


class Choice(TextAction):
    right = Right.KEEP
    undoable = False


class PageChoice(Choice):
    page: PageId

    def name(self, move: LiveMove) -> str:
        return page.name if (page := move.world.page(self.page)) else self.page

    @staticmethod
    def commit(move: LiveMove, choice: Callable[[], None]) -> None:
        def effect() -> None:
            try:
                choice()
            except Outdated as outdated:
                raise Stale(str(outdated)) from None

        move.effects.append(effect)
