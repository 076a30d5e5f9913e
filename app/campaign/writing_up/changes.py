"""What else changed in an evening: the game's own moves, played one upon another inside a single move."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from app import games
from app.campaign.actions.parsing import parse
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.people.seats import need_seat
from app.rules import links, moves, referee
from app.rules.credits import owner_of
from app.rules.element import Topic
from app.rules.game import Game
from app.rules.inputs import Carried, Input, Name, OptionalText, Person
from app.rules.move import Action, Move
from app.rules.moves.asking import Ask
from app.rules.moves.elements import FindLink
from app.rules.names import did_you_mean, fold, same
from app.rules.offers import SHARED, Offer
from app.rules.record import START, Page
from app.rules.refusal import Refusal
from app.rules.seat import Right, Seat

_WITH_NO_RULES = {each.action: each for each in moves.ACTIONS}
_SHEETS = ("character", "denizen")
_LOOK_BACK = 200
_RECORDED = "That is already in the record, and is not told twice."


class Change(Input):
    action: Name
    """Any that the whole table may know of, such as `find-link`."""
    inputs: Annotated[dict[str, Any], Field(default_factory=dict, max_length=50), Carried]
    actor: Annotated[Person, Field(alias="as")] = ""
    override: Annotated[OptionalText, Carried] = ""


@dataclass(frozen=True)
class Effect:
    told: str = ""
    points: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Each balance that it changes, before and after."""
    refusal: Refusal | None = None
    actor: str = ""


def offers(game: Game, actions: Mapping[str, type[Action]]) -> dict[str, Offer]:
    own = games.declared("write_up", "OFFERS").get(game.name, ())
    return {each.action: each for each in (*own, *SHARED, *own) if each.action in actions}


def pages_named(actions: Mapping[str, type[Action]], change: Change) -> Iterator[tuple[str, str]]:
    """Its inputs that stand for a page, with what was typed there."""
    fields = actions[change.action].model_fields if change.action in actions else {}
    for name, value in change.inputs.items():
        extra = fields[name].json_schema_extra if name in fields else None
        if isinstance(extra, dict) and extra.get("x-control") == "page" and isinstance(value, str):
            yield name, value


def _on_its_own(action: type[Action]) -> Refusal:
    return Refusal("write-up", f"“{action.label}” cannot be part of a write-up. Do it on its own.")


class _Step(Move):
    def refuse(self, rule: str, message: str, *, subject: str = "", field: str = "") -> None:
        if rule != "picture":  # That can be entered later.
            super().refuse(rule, message, subject=subject, field=field)


class Steps:
    """Plays on the table's world, which shows each step until `so_far` is closed."""

    def __init__(self, move: LiveMove, so_far: ExitStack) -> None:
        self._move, self._so_far = move, so_far
        self._world, self._game = move.record.world, move.record.game
        self.earlier: dict[str, Page | None] = {}
        """Each page that a step has saved, as it was before the first."""

    def seat(self, name: str) -> Seat:
        """With no name, the GM's: whoever the table meets is the GM's, unless somebody says otherwise."""
        name = name or self._world.start.gm
        return need_seat(self._world.start, name) if name else self._move.actor

    def play(self, action: Action, actor: Seat, override: str = "") -> tuple[Effect, list[Page]]:
        move, world = self._move, self._world
        step = _Step(world, move.vault, actor, move.typist, override or move.override, move.today)
        step.reserved = move.reserved
        before = dict(self._game.balances(world))
        told = referee.decide(self._game, action, step)
        if START in step.pages or step.removed:  # Seats and secrets follow these only in a move of their own.
            raise _on_its_own(type(action))
        self.keep(step.pages)
        move.hidden += step.hidden
        move.discarded += step.discarded
        after = self._game.balances(world)
        points = {
            name: (was, now)
            for name, was in before.items()
            if was is not None and (now := after.get(name)) is not None and now != was
        }
        return Effect(told, points, actor=actor.name), list(step.pages.values())

    def keep(self, pages: Mapping[str, Page]) -> None:
        for page_id in pages:
            self.earlier.setdefault(page_id, self._world.page(page_id))
        self._so_far.enter_context(referee.supposing(self._world, pages))
        self._move.pages |= pages

    def change(self, change: Change, page_id: Callable[[str], str]) -> Effect:
        """`page_id` tells what a name means in this write-up."""
        named = {name: page_id(value) for name, value in pages_named(self._move.actions, change)}
        action = None
        try:
            action = self._action(change.action, change.inputs | named)
            if self._is_recorded(action):
                return Effect(_RECORDED)
            *first, last = self._actors(change, action, named)
            for actor in first:
                try:
                    return self.play(action, actor, change.override)[0]
                except Refusal:
                    continue
            return self.play(action, last, change.override)[0]
        except Refusal as refusal:
            return (
                Effect(_RECORDED) if action and self._was_played(action, named) else Effect(refusal=refusal)
            )

    def _action(self, name: str, inputs: Mapping[str, Any]) -> Action:
        """One that lacks only what its game adds to the shared move, such as an asker, is that move."""
        kind = self._move.actions.get(name)
        if not kind:
            hint = did_you_mean(name, self._move.actions)
            raise Refusal("write-up", f"This campaign has no action “{name}”.{hint}", field="action")
        if issubclass(kind, TextAction) or kind.private or not kind.undoable or kind.right is Right.KEEP:
            raise _on_its_own(kind)
        shared = _WITH_NO_RULES.get(name)
        needs = {each for each, field in kind.model_fields.items() if field.is_required()}
        if shared and needs - {*inputs, *shared.model_fields} and {*inputs} <= {*shared.model_fields}:
            return parse(shared, inputs)
        return parse(kind, inputs)

    def _actors(self, change: Change, action: Action, named: Mapping[str, str]) -> list[Seat]:
        """Whose move it may be. A sheet's points are its owner's, and nobody else is tried for them."""
        if change.actor or action.right is Right.RULE:
            return [self.seat(change.actor)]
        sheets = (self._world.find(named.get(name), Page) for name in _SHEETS)
        owners = (owner_of(self._world, page) for page in sheets if page)
        if owner := next(filter(self._world.start.participant, owners), ""):
            return [self.seat(owner)]
        return [self._move.actor, self.seat("")]

    def _was_played(self, action: Action, named: Mapping[str, str]) -> bool:
        """Whether a move that is refused now was made through the app before, with all that is said of it."""
        world, history = self._world, self._move.record.history

        def meant(name: str, value: object) -> str:
            page = world.find(str(value), Page) if name in named else None
            return page.id if page else fold(str(value))

        typed = action.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for page in filter(None, (world.find(each, Page) for each in named.values())):
            for played in history.of_page(page.id, Seat(), _LOOK_BACK):
                if played.stands and played.action == action.action:
                    given = json.loads(history.inputs(played) or "{}").get("action", {})
                    if all(meant(name, given.get(name)) == meant(name, typed[name]) for name in typed):
                        return True
        return False

    def _is_recorded(self, action: Action) -> bool:
        """Whether the record has this question or link, which no rule would stop from being made twice."""
        world = self._world
        if isinstance(action, Ask) and (topic := world.find(action.page, Topic)):
            return any(same(each.text, action.question) for each in topic.questions)
        if isinstance(action, FindLink) and (one := links.linkable(world, action.one)):
            pair = frozenset((one.id, other.id if (other := links.linkable(world, action.other)) else ""))
            alike = (
                each for each in world.values(links.by_end, one.id) if links.pair_of(world, each) == pair
            )
            return any(not action.name or same(each.title, action.name) for each in alike)
        return False
