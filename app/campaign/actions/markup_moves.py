"""An edit of a page's markup in the app, as the moves that it amounts to."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import fields, replace
from typing import Any

from pydantic import ValidationError

from app import games
from app.campaign.actions.text_action import LiveMove
from app.campaign.people.roster_edits import RosterEdit
from app.pages import Codec
from app.rules import referee
from app.rules.character import Character, Trait
from app.rules.common.roster import guard_the_gms_seat
from app.rules.credits import renamed
from app.rules.element import Question, Topic, Verb
from app.rules.games import game_of
from app.rules.move import Move
from app.rules.names import fold, listed
from app.rules.record import Page, Role, Session, Start
from app.rules.refusal import NotAllowed, Refusal
from app.rules.scene import Scene
from app.rules.seat import Right

Step = tuple[str, dict[str, Any]]
"""An action's name and its inputs."""
_WORDS = {"title", "old_names", "picture", "picture_credit", "description", "sections"}
_KEEPERS = {"log", "ending", "participants", "former", "record_keeper", "merged_into", "session", "on_table"}
_PLAYERS = {"pins"}


def play_edit(move: LiveMove, before: Page, typed: Page) -> list[str]:
    """Save the page as its moves leave it, and say what they did. What no move does is the GM's to do."""
    known = {each.message for each in before.problems}
    for problem in (each for each in typed.problems if each.message not in known):
        raise Refusal(problem.rule, f"Line {problem.line}: {problem.message}", field="text")
    names = [each.name for each in fields(typed) if each.compare]
    changed = {name for name in names if getattr(before, name) != getattr(typed, name)} - _WORDS
    if isinstance(before, Start) and isinstance(typed, Start):
        _guard_roster(move, before, typed)
    if "rulings" in changed and not move.typist.gm:
        raise NotAllowed("Only the GM may make or take back a ruling.")
    complete = games.declared("editing", "completed").get(game_of(move.world).name)
    move.save(complete(move.world, typed) if complete else typed)
    follow_rename = games.declared("renaming", "follow_rename").get(game_of(move.world).name)
    if follow_rename and typed.title not in ("", before.title):
        follow_rename(move, before, typed)
    # A line that could not be read said what it says all along, so mending it buys nothing.
    mending = len(typed.problems) < len(before.problems) and move.typist.may(Right.KEEP)
    if mending or move.world.withheld(before.id) or not move.actor.role:
        return []
    steps = {name: found for name in changed if (found := _steps(move, name, before, typed)) is not None}
    if beyond := changed - steps.keys() - _open_to(move, before, changed):
        what = Codec.describe(before, replace(before, **{name: getattr(typed, name) for name in beyond}))
        raise NotAllowed(
            f"No move of yours does this: {listed(what[:3]) or 'that change'}. "
            "Leave it as it was, and use the page's buttons or ask the GM."
        )
    return _play(move, before, typed, [step for name in sorted(steps) for step in steps[name]])


def _open_to(move: LiveMove, page: Page, changed: set[str]) -> set[str]:
    if move.actor.gm or (move.actor.may(Right.KEEP) and isinstance(page, Session)):
        return changed
    in_game = games.declared("editing", "open_to").get(game_of(move.world).name)
    own: set[str] = in_game(move.world, move.actor, page) if in_game else set()
    own = own | _PLAYERS if move.actor.may(Right.PLAY) else own
    return own | _KEEPERS if move.actor.may(Right.KEEP) else own


def _guard_roster(move: LiveMove, before: Start, typed: Start) -> None:
    if list(map(fold, before.named(Role.GM))) != list(map(fold, typed.named(Role.GM))):
        guard_the_gms_seat(move)
    if (names := RosterEdit.between(before, typed).renamed) and renamed(before, names) != before:
        raise Refusal("roster", "Rename people under Seats, so that what they made follows them.")


def _play(move: LiveMove, before: Page, typed: Page, steps: list[Step]) -> list[str]:
    told, played = [], before
    with ExitStack() as so_far:
        for name, inputs in steps:
            step = Move(move.world, move.vault, move.actor, move.typist, move.override)
            try:
                told.append(
                    referee.decide(game_of(move.world), move.actions[name].model_validate(inputs), step)
                )
            except ValidationError as invalid:
                message = f"{move.actions[name].label}: {invalid.errors()[0]['msg']}."
                raise Refusal("input", message, field="text") from None
            except Refusal as refusal:
                refusal.field = "text"
                raise
            so_far.enter_context(referee.supposing(move.world, step.pages))
            move.pages |= step.pages
            move.hidden += step.hidden
            move.discarded += step.discarded
            played = step.pages.get(before.id, played)
    made = {each.name: getattr(played, each.name) for each in fields(played) if each.compare}
    move.save(replace(typed, **{name: now for name, now in made.items() if now != getattr(before, name)}))
    return told


def _steps(move: LiveMove, name: str, before: Page, typed: Page) -> list[Step] | None:
    """The moves that make the whole of a change to one attribute, or None."""
    found: list[Step | None] = [None]
    if name == "traits" and isinstance(before, Character) and isinstance(typed, Character):
        found = list(_trait_steps(move, before, typed))
    elif name == "questions" and isinstance(before, Topic) and isinstance(typed, Topic):
        found = list(_question_steps(move, before, typed))
    elif name == "log" and isinstance(before, Scene) and isinstance(typed, Scene):
        found = [] if _only_own_entries(move, before, typed) else [None]
    steps = [step for step in found if step and step[0] in move.actions]
    return steps if len(steps) == len(found) else None


def _only_own_entries(move: LiveMove, before: Scene, typed: Scene) -> bool:
    was, now = ([each for each in page.log if not move.actor.is_(each.by)] for page in (before, typed))
    voices = {None, *(each.voice for each in before.log if move.actor.is_(each.by))}
    return was == now and all(each.voice in voices for each in typed.log if move.actor.is_(each.by))


def _trait_steps(move: LiveMove, before: Character, typed: Character) -> Iterator[Step | None]:
    if any(not typed.trait(each.name) for each in before.traits):
        yield None
    for trait in typed.traits:
        was = before.trait(trait.name) or Trait(name=trait.name, rating=0, reputation=0)
        given: dict[str, Any] = {"character": before.id, "trait": trait.name}
        # The move itself notes who paid, so a note in the author's own name is no further change.
        added = trait.payments[len(was.payments) :]
        own = trait.payments[: len(was.payments)] == was.payments and all(move.actor.is_(p.by) for p in added)
        rest = replace(trait, rating=was.rating, reputation=was.reputation, capped=was.capped)
        if not own or replace(rest, payments=was.payments) != was or was.capped > trait.capped:
            yield None
        elif trait.rating == was.rating:
            if trait.reputation != was.reputation or added:
                yield None
            elif trait.capped != was.capped:
                yield "cap-trait", given
        elif "set-trait" in move.actions:
            yield "set-trait", given | {"rating": trait.rating}
        elif trait.rating < was.rating:
            yield None
        else:
            follows = trait.reputation == (trait.rating if was.reputation == was.rating else was.reputation)
            given |= {"cap": trait.capped > was.capped, "reputation": None if follows else trait.reputation}
            yield (
                ("raise-trait", given | {"to": trait.rating})
                if was.rating
                else ("add-trait", given | {"rating": trait.rating})
            )


def _question_steps(move: LiveMove, before: Topic, typed: Topic) -> Iterator[Step | None]:
    def without_own_words(question: Question) -> Question:
        replies = (replace(each, text="") if move.actor.is_(each.by) else each for each in question.replies)
        text = "…" if question.text and move.actor.is_(question.asked_by) else question.text
        return replace(question, text=text, replies=tuple(replies))

    old, page = before.questions, {"page": before.id}
    corrected = False
    steps: list[Step | None] = [None] if len(typed.questions) < len(old) else []
    for number, (was, now) in enumerate(zip(old, typed.questions, strict=False), 1):
        reply = now.replies[-1] if now.replies and replace(now, replies=now.replies[:-1]) == was else None
        if reply and reply.verb is Verb.ANSWERS and move.actor.is_(reply.by):
            steps.append(("answer", page | {"number": number, "answer": reply.text}))
        elif without_own_words(was) != without_own_words(now):
            steps.append(None)
        else:
            corrected |= was != now
    for new in typed.questions[len(old) :]:
        own = move.actor.is_(new.asked_by) and not (new.replies or new.in_place_of)
        steps.append(("ask", page | {"question": new.text}) if own else None)
    # A move writes the whole list, and would put a corrected line back.
    yield from [None] if corrected and steps else steps
