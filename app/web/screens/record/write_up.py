"""The write-up's screen. Its draft is saved, and its effect worked out afresh, whenever its typist pauses."""

import datetime
import secrets
from dataclasses import dataclass, field
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.actions.envelope import Envelope
from app.campaign.actions.text_action import LiveMove
from app.campaign.publishing.recap_changes import last_played
from app.campaign.publishing.story import story_of
from app.campaign.writing_up.changes import offers
from app.campaign.writing_up.drafts import Drafts
from app.campaign.writing_up.write_up import Plan, WriteUp
from app.rules.inputs import NAME_LENGTH, PROSE_LENGTH
from app.rules.offers import Offer
from app.rules.questions import mysteries
from app.rules.record import Session
from app.rules.refusal import Refusal, Stale
from app.rules.sessions import timeline
from app.web.http import urls
from app.web.http.errors import status_of
from app.web.http.visit import Data, Visit
from app.web.screens.play.actions import announce, bring_in_pictures, posted
from app.web.screens.record.write_up_form import WriteUpForm

_MOST_MYSTERIES = 200
_FROM_A_SCRIPT = "Tablekeep-Part"


@dataclass
class _Screen:
    visit: Visit
    form: WriteUpForm
    draft: str = ""
    """A new one is called after its screen."""
    stamp: str = ""
    """The draft's, when this screen was opened."""
    screen: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def drafts(self) -> Drafts:
        return Drafts(self.visit.campaign.database, self.visit.seat)

    @property
    def offers(self) -> dict[str, Offer]:
        return offers(self.visit.game, registry.actions(self.visit.game))

    @property
    def in_use(self) -> str:
        return self.drafts.in_use(self.draft, self.stamp, self.screen)

    def save(self) -> str:
        with self.visit.campaign.database.transaction():
            self.drafts.save(draft := self.in_use, self.form.inputs(), self.screen)
        return draft


def opened(visit: Visit) -> str:
    """The `draft` that is asked for, or else the latest for this `session`, or else a blank one."""
    with visit.campaign.lock:
        wanted = request.args.get("session", "")
        session = visit.world.need(wanted, Session, "session") if wanted else None
        if session and session is visit.world.session:
            session = None
        drafts = Drafts(visit.campaign.database, visit.seat).all()
        asked = [each for each in drafts if each.id == request.args.get("draft")]
        fitting = (
            each for each in drafts if each.typed.get("session", "") == (session.id if session else "")
        )
        if draft := next(iter(asked), None) or next(fitting, None):
            screen = _Screen(visit, WriteUpForm.of(_with_story(visit, draft.typed)), draft.id, draft.stamp)
        else:
            screen = _Screen(visit, WriteUpForm(_as_it_stands(visit, session)))
    return _drawn(screen)


def _with_story(visit: Visit, typed: dict[str, Any]) -> dict[str, Any]:
    """An undone correction may have left the story alone, and a blank box would now wipe that out."""
    session = visit.world.find(typed.get("session"), Session)
    if not session or typed.get("notes") or "was_notes" in typed:
        return typed
    return _as_it_stands(visit, session) | {name: value for name, value in typed.items() if value}


def _as_it_stands(visit: Visit, published: Session | None) -> dict[str, Any]:
    record, session = visit.campaign.record, published or visit.world.session
    story = story_of(record.codec, session.id, record.store.text(session.id)) if session else ""
    day = session.date if session else last_played(record) or datetime.date.today()
    typed = {"notes": story, "was_notes": story, "date": str(day or "")}
    if published:
        typed |= {"session": published.id, "title": published.title, "was_title": published.title}
    return typed


def sent(visit: Visit) -> ResponseReturnValue:
    """`do` says which button it was. With none the draft is saved, and `peek` does not even do that."""
    flat = posted()
    bring_in_pictures(visit, flat)
    screen = _Screen(visit, WriteUpForm.posted(flat), flat.get("draft", ""), flat.get("stamp", ""))
    screen.screen = flat.get("request_id", "")[:NAME_LENGTH] or screen.screen
    screen.draft = screen.draft or screen.screen
    verb, _, what = flat.get("do", "").partition(" ")
    if verb == "discard":
        with visit.campaign.database.transaction():
            screen.drafts.discard(screen.in_use)
        return _go_to(urls.campaign_url("recap", session=screen.form.typed.get("session") or None))
    if verb == "publish":
        return _publish(screen)
    with visit.campaign.lock:
        _edit(screen, verb, what)
        draft = "" if verb == "peek" else screen.save()
    if verb == "add-to":
        return _go_to(urls.campaign_url("recap", session=what, draft=draft))
    return _drawn(
        screen,
    )


def _edit(screen: _Screen, verb: str, what: str) -> None:
    form = screen.form
    if verb == "add" and what in screen.offers:
        form.add(screen.offers[what])
    elif verb == "remove" and what.isdecimal():
        form.rows.pop(int(what), None)
    elif verb == "with-play":
        form.typed["with_play"] = what == "true"
    elif verb == "accept":
        offered = (each for each in _planned(screen)[0].names if not (each.means or each.like))
        form.typed.setdefault("names", {}).update({each.name: each.guess.value for each in offered})
    elif verb == "add-to":
        earlier = _as_it_stands(screen.visit, screen.visit.world.need(what, Session, "session"))
        notes = "\n\n".join(filter(None, [earlier["notes"], form.typed.get("notes")]))
        form.typed |= earlier | {"notes": notes, "with_play": True}


def _publish(screen: _Screen) -> ResponseReturnValue:
    visit, form = screen.visit, screen.form
    numbers = form.filled(screen.offers)
    with visit.campaign.lock:
        envelope = Envelope(request_id=screen.screen)
        try:
            action = registry.parse(WriteUp, form.inputs(numbers))
            # A second tap, after the reply to the first was lost, must not leave a draft behind.
            change = visit.campaign.history.requested(envelope.fingerprint(visit.seat, action) or "")
            if not (change and change.stands):
                _warn_of_a_twin(screen)
                draft = screen.save()
                change = visit.campaign.perform(visit.seat, action, None if change else envelope)
                with visit.campaign.database.transaction():
                    screen.drafts.take_the_place_of(draft, change)
        except Refusal as refusal:
            if isinstance(refusal, Stale) and refusal.field == "notes":  # The next try is made knowingly.
                session = _planned(screen)[0].session
                form.typed["was_notes"] = story_of(visit.campaign.codec, session.id, visit.text(session.id))
            screen.save()
            return _drawn(screen, refusal=_placed(refusal, numbers)), status_of(refusal)
    announce(change.summary, change)
    return _go_to(urls.page_url(change.page))


def _warn_of_a_twin(screen: _Screen) -> None:
    """Once: after that, this screen has a draft of its own."""
    drafts = screen.drafts
    if drafts.is_published(screen.draft) and screen.in_use not in (each.id for each in drafts.all()):
        raise Stale("This draft has been published from another screen. Publish again for a second session.")


def _go_to(url: str) -> ResponseReturnValue:
    """A script would follow a redirect unseen, and with that use up the next screen's toast."""
    return ("", 204, {"Location": url}) if _FROM_A_SCRIPT in request.headers else redirect(url, 303)


def _placed(refusal: Refusal, numbers: list[int]) -> Refusal:
    """With its field as the form calls it: the action is not sent the rows that are blank."""
    group, place, *rest = [*refusal.field.split("."), ""]
    if group == "changes" and place.isdecimal():
        refusal.field = ".".join([group, str(numbers[int(place)]), *rest]).rstrip(".")
    return refusal


def _planned(screen: _Screen) -> tuple[Plan, list[Refusal]]:
    """What is wrong with one input is set aside, so that the effect of the others still shows."""
    visit, numbers = screen.visit, screen.form.filled(screen.offers)
    inputs, refusals, record = screen.form.inputs(numbers), [], visit.campaign.record
    while True:
        move = LiveMove(
            record.world,
            record.vault,
            visit.seat,
            visit.seat,
            reserved=record.backstage.is_closed,
            record=record,
            actions=registry.actions(visit.game),
            claim=lambda pages: None,
            undoable=True,
            private=False,
        )
        try:
            plan = registry.parse(WriteUp, inputs).plan(move)
        except Refusal as refusal:
            name = refusal.field.partition(".")[0]
            if name not in inputs:
                raise
            refusals.append(refusal)
            if name == "notes" and len(inputs[name]) > PROSE_LENGTH:
                inputs[name] = inputs[name][:PROSE_LENGTH]
            else:
                del inputs[name]
        else:
            return plan, [_placed(each, numbers) for each in (*refusals, *plan.refusals)]


def _drawn(screen: _Screen, *, refusal: Refusal | None = None) -> str:
    visit = screen.visit
    with visit.campaign.lock:
        plan, refusals = _planned(screen)
        in_use, world = screen.in_use, visit.campaign.world
        drafts, earlier = screen.drafts.all(), timeline(world)
        is_new = not (world.page(plan.session.id) or world.session)
        data: Data = {
            "plan": plan,
            "effects": dict(zip(screen.form.filled(screen.offers), plan.effects, strict=False)),
            "refusals": {each.field: each for each in (*reversed(refusals), *filter(None, [refusal]))},
            "kept": any(each.id == in_use for each in drafts),
            "overtaken": in_use != screen.draft and not any(each.id == in_use for each in drafts),
            "others": [each for each in drafts if each.id != in_use],
            "previous": earlier[-1] if earlier and is_new and plan.evening.play_began else None,
            "in_play": world.session,
            "unsolved": mysteries(world)[-_MOST_MYSTERIES:],
        }
    return render_template("sessions/write_up.html", screen=screen, form=screen.form, refusal=refusal, **data)
