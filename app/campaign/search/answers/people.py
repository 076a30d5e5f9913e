"""Who plays whom, who somebody is, and who belongs to a faction."""

from app.campaign.search.answer import (
    Cited,
    Latitude,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    line,
    lists,
    says,
    series,
)
from app.pages.kinds import kind_for
from app.rules import factions
from app.rules.character import Character
from app.rules.element import Element, plain
from app.rules.names import listed
from app.rules.record import START, Page, Participant, Role
from app.rules.world import World

_LONGEST_DESCRIPTION = 400


def _playing(world: World, who: Participant) -> Line:
    name, played = Cited(who.name, START), world.find(who.plays, Page)
    if played or who.plays:
        return line(name, " plays ", played or (who.plays.label if who.plays else ""), ".")
    doing = {Role.GM: " is the GM.", Role.AUDIENCE: " is in the audience, and plays nobody."}
    return line(name, doing.get(who.role, " plays nobody yet."))


@asked("""
    who plays {page} | who is playing {page} | who's playing {page} now | whose character is {page}
    who is the player of {page} | {page} player | which player has {page} | {page} is played by whom
    who runs {page} | who controls {page} | who is behind {page} | is anyone playing {page} | who's got {page}
    which of us plays {page} | is {page} a player character | is {page} a PC or an NPC | who adopted {page}
    who voices {page} at the table | whose PC is {page} | who portrays {page}
    who has {page} as their character | which person at the table plays {page} | who roleplays {page}
    does {person} play {page} | is {page} {person}'s character
""")
def player(sources: Sources, page: Named, person: Named | None = None) -> Reply | None:
    world = sources.world
    subject = world.find(page.key, Page)
    players = [who for who in world.start.participants if subject and world.find(who.plays, Page) is subject]
    if players:
        return Reply([_playing(world, who) for who in players])
    if not subject or not subject.is_entity or isinstance(subject, Element):
        return None
    return says("No player has ", subject, " as their character.", *_makers(subject, " Made by "))


@asked("""
    who does {person} play | who is {person} playing | {person}'s character
    what character does {person} play | which character is {person}'s | what is {person}'s character called
    who is {person} playing as now | what's the name of {person}'s PC | does {person} have a character
    is {person} playing anyone | who is {person} running
    what is {person}'s role at the table | what does {person} play in this game
""")
def character(sources: Sources, person: Named) -> Reply | None:
    who = sources.world.start.participant(person.label)
    return Reply([_playing(sources.world, who)]) if who else None


@asked("""
    who plays whom | who plays who | who is playing what | who are the players | list the player characters
    who is at the table | which characters are being played | who is in the party | who are the PCs
    who plays which character | what is everyone playing | who does everyone play | cast list
    show the players and their characters | who is playing in this campaign | who is in our group
    who plays each character in this game
""")
def table(sources: Sources) -> Reply | None:
    players = [who for who in sources.world.start.participants if who.role is Role.PLAYER]
    return lists([_playing(sources.world, who) for who in players]) if players else None


@asked(
    "who is the GM | who runs the game | who is the game master | who's GMing | who is running this campaign"
)
def gm(sources: Sources) -> Reply | None:
    return says(Cited(name, START), " is the GM.") if (name := sources.world.start.gm) else None


@asked("who keeps the record | who is the record-keeper | who takes the notes")
def keeper(sources: Sources) -> Reply | None:
    return (
        says(Cited(name, START), " keeps the record.")
        if (name := sources.world.start.record_keeper)
        else None
    )


def _makers(page: Page, lead: str) -> list[str]:
    names = [name for name in kind_for(page).makers(page) if name]
    return [f"{lead}{listed(names)}."] if names else []


@asked(
    "who created {page} | who introduced {page} | who came up with {page} | who made up {page}",
    Latitude.OWN_WORDS,
)
def maker(sources: Sources, page: Named) -> Reply | None:
    subject = sources.world.page(page.key)
    return says(subject, *by) if subject and (by := _makers(subject, " was brought into play by ")) else None


@asked(
    "who is {page} | what is {page} | tell me about {page} | describe {page} | who's {page}",
    Latitude.OWN_WORDS,
)
def description(sources: Sources, page: Named) -> Reply | None:
    subject = sources.world.page(page.key)
    text = subject and subject.is_entity and opening(subject.description, _LONGEST_DESCRIPTION)
    return says(subject, ": ", text) if subject and text else None


def opening(markdown: str, longest: int) -> str:
    """Some prose on one line, cut after a sentence if it is long."""
    text = " ".join(plain(markdown[: 8 * longest]).split())
    return text if len(text) <= longest else f"{text[: text.rfind('. ', 0, longest) + 1 or longest]} …"


@asked("""
    who belongs to {page} | who is in {page} | members of {page} | who are the members of {page}
    {page} members | who is loyal to {page} | who serves {page} | who works for {page} | who is part of {page}
    list everyone in {page} | which characters are in {page} faction | who is with {page}
    who is on {page}'s side | who sides with {page} | who has joined {page} | which people belong to {page}
    {page} roster | who's in {page} | who makes up {page}
    which characters are aligned or affiliated with {page} | how many members does {page} have
    who follows {page} | who are {page}'s people | who is sworn to {page} | who owes allegiance to {page}
    {page} membership | name the people in {page} | who has signed up with {page}
    which characters answer to {page} | who is on {page}'s payroll | who supports or backs {page}
    everyone in {page} | who is allied with {page} | who do we know from {page} | who fights for {page}
    {page} lineup | who counts as one of {page} | which NPCs are on team {page}
""")
def members(sources: Sources, page: Named) -> Reply | None:
    faction = sources.world.find(page.key, Element)
    if not faction or not factions.is_faction(sources.world, faction):
        return None
    if not (loyal := factions.loyal_to(sources.world, faction)):
        return says("No character is recorded as belonging to ", faction, ".")
    return says(series(loyal), " belong to " if loyal[1:] else " belongs to ", faction, ".")


@asked("""
    what faction is {page} in | which faction does {page} belong to | {page}'s faction
    who is {page} loyal to | whose side is {page} on | who does {page} work for | who does {page} serve
    what group is {page} part of | is {page} in a faction | where do {page}'s loyalties lie
    what is {page} a member of | {page}'s allegiance | which team is {page} on | who does {page} answer to
    which organisation has {page} joined | which side is {page} with
    who is {page} aligned or affiliated with | is {page} a member of {other} | does {page} belong to {other}
    is {page} in {other} | is {page} loyal to {other} | is {page} part of {other}
    does {page} work for {other} | is {page} one of {other}
""")
def allegiance(sources: Sources, page: Named, other: Named | None = None) -> Reply | None:
    world = sources.world
    faction = other and world.find(other.key, Element)
    subject = world.find(page.key, Character)
    if not subject or (other and not (faction and factions.is_faction(world, faction))):
        return None
    theirs = [world.find(ref, Page) or ref.label for ref in subject.factions]
    outside = series([world.find(ref, Page) or ref.label for ref in subject.stranger_in])
    also = (", and is a stranger in ", outside) if outside else ()
    return says(subject, " belongs to ", series(theirs) or "no faction", also, ".")


@asked(
    "what factions are there | list all the factions | which factions exist | who belongs to which faction"
)
def all_factions(sources: Sources) -> Reply | None:
    world = sources.world
    found = [(each, factions.loyal_to(world, each)) for each in factions.all_factions(world)]
    return (
        lists([line(each, ": " if loyal else "", series(loyal)) for each, loyal in found]) if found else None
    )


ANSWERS = (player, character, table, gm, keeper, maker, description, members, allegiance, all_factions)
