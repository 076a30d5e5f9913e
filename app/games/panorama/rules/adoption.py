"""Adopting a player character: the pitch, the vote, and the GM's casting vote."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import table
from app.rules.character import Character, Proposal, player_of
from app.rules.element import Reply, Verb, last
from app.rules.game import Prompt
from app.rules.inputs import OptionalLine, Person
from app.rules.move import Action, Move
from app.rules.moves.inputs import CharacterId
from app.rules.names import fold, same
from app.rules.record import Finding, Role, Start
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right
from app.rules.world import World, index


def open_proposal(character: Character) -> Proposal | None:
    ended = (Verb.ADOPTS, Verb.IS_TURNED_DOWN, Verb.WITHDRAWS)
    return next((each for each in character.proposals if not last(each.replies, *ended)), None)


def votes(proposal: Proposal) -> dict[str, bool]:
    """Each voter's last word, by folded name."""
    cast = (reply for reply in proposal.replies if reply.verb in (Verb.VOTES_YES, Verb.VOTES_NO))
    return {fold(reply.by): reply.verb is Verb.VOTES_YES for reply in cast}


def yet_to_vote(world: World, proposal: Proposal) -> list[str]:
    cast = votes(proposal)
    return [name for name in world.start.named() if fold(name) not in cast]


def tied(proposal: Proposal) -> bool:
    return bool(last(proposal.replies, Verb.DECLARES_TIE))


@index(Character)
def _proposed(world: World, character: Character) -> Iterator[tuple[None, tuple[Character, Proposal]]]:
    if proposal := open_proposal(character):
        yield None, (character, proposal)


def open_proposals(world: World) -> list[tuple[Character, Proposal]]:
    return sorted(world.values(_proposed, None), key=lambda each: each[0].id)


def _adding(proposal: Proposal, *replies: Reply) -> Proposal:
    return replace(proposal, replies=(*proposal.replies, *replies))


def _voting(proposal: Proposal, name: str, yes: bool) -> Proposal:
    others = replace(proposal, replies=tuple(each for each in proposal.replies if not same(each.by, name)))
    return _adding(others, Reply(by=name, verb=Verb.VOTES_YES if yes else Verb.VOTES_NO))


def _save(move: Move, character: Character, proposal: Proposal) -> None:
    old = open_proposal(character)
    proposals = tuple(proposal if each is old else each for each in character.proposals)
    move.save(replace(character, proposals=proposals if old else (*proposals, proposal)))


def _decide(move: Move, character: Character, proposal: Proposal, carried: bool) -> str:
    verb = Verb.ADOPTS if carried else Verb.IS_TURNED_DOWN
    _save(move, character, _adding(proposal, Reply(by=proposal.by, verb=verb, session=move.session)))
    if not carried:
        return f"The table turned down {proposal.by} as {character.name}."
    start, player = move.world.start, move.participant(proposal.by)
    seated = (replace(each, plays=character.ref) if each is player else each for each in start.participants)
    move.save(replace(start, participants=tuple(seated)))
    former = move.world.find(player.plays, Character)
    return f"{player.name} now plays {character.name}." + (
        f" {former.name} goes to the GM." if former else ""
    )


def _count(move: Move, character: Character, proposal: Proposal) -> str:
    cast = list(votes(proposal).values())
    if cast.count(True) != cast.count(False):
        return _decide(move, character, proposal, cast.count(True) > cast.count(False))
    _save(
        move, character, _adding(proposal, Reply(by=move.typist.name or proposal.by, verb=Verb.DECLARES_TIE))
    )
    return f"The vote on {proposal.by} as {character.name} is tied, so the GM decides."


class _ShowOfHands(Action):
    character: CharacterId
    yes: list[Person] = []  # noqa: RUF012 (pydantic copies it)
    """For the record-keeper: who voted for it aloud."""
    no: list[Person] = []  # noqa: RUF012
    """For the record-keeper: who voted against it aloud."""

    def counted(self, move: Move, character: Character, proposal: Proposal) -> str:
        if not move.typist.may(Right.KEEP):
            raise NotAllowed(f"Only {Right.KEEP} may enter other people's votes.")
        for field, names in (("yes", self.yes), ("no", self.no)):
            for name in names:
                if field == "no" and table.among(name, self.yes):
                    raise Refusal("vote", f"{name} cannot vote both ways.", field=field)
                proposal = _voting(proposal, move.participant(name, field).name, field == "yes")
        return _count(move, character, proposal)


class ProposeAdoption(_ShowOfHands):
    """Ask to play a character. Everybody votes, the audience too. Your former one goes to the GM."""

    action = "propose-adoption"
    label = "Ask to play a character"

    pitch: OptionalLine = ""
    """Why you want to."""

    def play(self, move: Move) -> str:
        character, name = move.world.need(self.character, Character, "character"), move.actor.name
        if move.actor.gm:
            raise Refusal("adoption", "The GM directs every other character, and adopts none.")
        if player := player_of(move.world, character):
            raise Refusal("adoption", f"{player} already plays {character.name}.", field="character")
        for other, proposal in open_proposals(move.world):
            if other.id == character.id or same(proposal.by, name):
                raise Refusal("adoption", f"The vote on {proposal.by} as {other.name} must finish first.")
        proposal = Proposal(by=name, pitch=self.pitch)
        if self.yes or self.no:
            return self.counted(move, character, proposal)
        _save(move, character, proposal)
        return f"{name} asks to play {character.name}."


def _on_the_table(move: Move, page: str, *, tie: bool | None = False) -> tuple[Character, Proposal]:
    character = move.world.need(page, Character, "character")
    proposal = open_proposal(character)
    if not proposal:
        raise Stale(f"Nobody is asking to play {character.name} now.")
    if tie not in (None, tied(proposal)):
        raise Stale("The vote is still open." if tie else "The vote is closed and tied, so the GM decides.")
    return character, proposal


class Vote(Action):
    """Vote on whether a player gets to play a character. The last vote closes it."""

    action = "vote"
    label = "Vote"
    right = Right.TAKE_PART

    character: CharacterId
    yes: bool

    def play(self, move: Move) -> str:
        character, proposal = _on_the_table(move, self.character)
        proposal = _voting(proposal, move.actor.name, self.yes)
        if not yet_to_vote(move.world, proposal):
            return _count(move, character, proposal)
        _save(move, character, proposal)
        return f"{move.actor.name} voted on {proposal.by} as {character.name}."


class CloseVote(_ShowOfHands):
    """Count the votes that have been cast, without waiting for the rest."""

    action = "close-vote"
    label = "Close the vote"
    right = Right.KEEP

    def play(self, move: Move) -> str:
        return self.counted(move, *_on_the_table(move, self.character))


class BreakTie(Action):
    """Decide a tied vote."""

    action = "break-tie"
    label = "Cast the deciding vote"
    right = Right.RULE

    character: CharacterId
    yes: bool

    def play(self, move: Move) -> str:
        character, proposal = _on_the_table(move, self.character, tie=True)
        casting = Reply(by=move.actor.name, verb=Verb.BREAKS_TIE, text="yes" if self.yes else "no")
        return _decide(move, character, _adding(proposal, casting), self.yes)


class WithdrawProposal(Action):
    """Stop asking to play a character."""

    action = "withdraw-proposal"
    label = "Withdraw the proposal"
    right = Right.TAKE_PART

    character: CharacterId

    def play(self, move: Move) -> str:
        character, proposal = _on_the_table(move, self.character, tie=None)
        if not (move.actor.is_(proposal.by) or move.actor.may(Right.KEEP)):
            raise NotAllowed(f"Only {proposal.by} may withdraw their proposal.")
        _save(move, character, _adding(proposal, Reply(by=proposal.by, verb=Verb.WITHDRAWS)))
        return f"{proposal.by} no longer asks to play {character.name}."


def prompts(world: World) -> Iterator[Prompt]:
    for character, proposal in open_proposals(world):
        matter, given = f"{proposal.by} playing {character.name}", {"character": character.id}
        if tied(proposal):
            yield Prompt(world.start.gm, f"Break the tie on {matter}", character.id, "break-tie", given)
        elif voters := yet_to_vote(world, proposal):
            yield from (Prompt(name, f"Vote on {matter}", character.id, "vote", given) for name in voters)
        else:
            yield Prompt(world.start.gm, f"Close the vote on {matter}", character.id, "close-vote", given)


def audit_votes(world: World, character: Character) -> Iterator[Finding]:
    for proposal in character.proposals:
        yield from table.strangers(world, character, proposal, proposal.by)
        for reply in proposal.replies:
            yield from table.strangers(world, character, reply, reply.by)
        cast = list(votes(proposal).values())
        if last(proposal.replies, Verb.ADOPTS) and cast.count(False) > cast.count(True):
            message = f"The vote went against {proposal.by}, {cast.count(False)} to {cast.count(True)}."
            yield character.error("adoption", proposal, message, proposal.by)


def audit_players(world: World, start: Start) -> Iterator[Finding]:
    for each in start.participants:
        if not each.plays:
            continue
        character = world.find(each.plays, Character)
        if not character:
            problem = f"There is no character “{each.plays.label or each.plays.id}” for {each.name} to play."
        elif each.role is not Role.PLAYER:
            problem = f"Only a player has a player character, and {each.name}'s role is {each.role}."
        elif (player := player_of(world, character)) != each.name:
            problem = f"{player} already plays {character.name}."
        else:
            continue
        yield start.error("adoption", each, problem, each.name)
