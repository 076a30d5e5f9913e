"""What the record-keeper's choices about the wiki have in common."""

from collections.abc import Callable

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.record import Record
from app.rules.inputs import PageId
from app.rules.move import Move
from app.rules.refusal import Stale
from app.rules.seat import Right, Seat
from app.rules.withheld import ClosedPage
from wiki_sync.store import Outdated, nothing_to_choose


def closed_to(record: Record, seat: Seat) -> set[str]:
    """The pages of whose state in the sync this seat may know nothing."""
    with record.lock:
        return {each.page for each in record.vault.all(ClosedPage) if record.backstage.hides(each.page, seat)}


class Choice(TextAction):
    right = Right.KEEP
    undoable = False


class PageChoice(Choice):
    page: PageId

    def play(self, move: Move) -> str:
        if isinstance(move, LiveMove) and move.record.backstage.hides(self.page, move.typist):
            raise Stale(nothing_to_choose(self.page))
        return super().play(move)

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
