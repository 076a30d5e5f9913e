"""A brag is found out by a defeat or a challenge."""

import pytest

from app.games.panorama.rules import reputation, witnesses
from tests.games.panorama.rules.table import new_table

KIT, CALDUS, DUEL = "character/kit", "character/ser-caldus", "conflict/duel"
CROWD = {"who": "the dockers"}


@pytest.fixture
def table():
    table = new_table()
    table.create("Ann", "Kit", Swordplay=18, Charm=30)
    table.adopt("Ann", KIT)
    table.create("Gita", "Ser Caldus", Swordplay=25, Riding=40)
    table.create("Gita", "Guard", Swordplay=25, Riding=40)
    return table


def brag(table, trait="Swordplay", level=60):
    table.do("Ann", "brag", character=KIT, trait=trait, level=level, listener=CALDUS)
    told = table.saved
    table.do("Ann", "invoke", conflict=told, character=KIT, trait="Charm")
    table.do("Gita", "declare-winner", conflict=told)
    table.do("Gita", "settle-reputations", conflict=told)


def lose(table, to=CALDUS, showing="Swordplay", beaten_by="Swordplay"):
    table.do("Gita", "open-conflict", characters=[KIT], against=[to], name="Duel")
    if showing:
        table.do("Ann", "invoke", conflict=DUEL, character=KIT, trait=showing)
    table.do("Gita", "invoke", conflict=DUEL, character=to, trait=beaten_by)
    table.do("Gita", "declare-winner", conflict=DUEL)


def braggart(table, conflict=DUEL):
    found = (each.change for each in witnesses.proposals(table.world, table[conflict]))
    return [change.now for change in found if change.trait == "Braggart"]


def standing(table, trait="Swordplay"):
    believed = reputation.believed_by(table.world, table[KIT], trait, table[CALDUS].ref)
    return table[KIT].rating("Braggart"), believed


@pytest.mark.parametrize("watching", [[], [CROWD], [{"who": CALDUS}], [CROWD | {"skill": 50}]])
def test_losing_to_the_listener_gives_braggart_and_ends_the_belief(table, watching):
    brag(table)
    lose(table)
    if watching:
        table.do("Gita", "name-witnesses", conflict=DUEL, witnesses=watching)
    assert (braggart(table), table.waiting("settle-reputations")) == ([42], [("Gita", "settle-reputations")])
    table.do("Gita", "settle-reputations", conflict=DUEL)
    assert (standing(table), table.findings()) == ((42, None), [])


def test_the_belief_may_be_ended_first(table):
    brag(table)
    lose(table)
    table.do("Gita", "apply-reputation", conflict=DUEL, character=KIT, trait="Swordplay", listener=CALDUS)
    assert (standing(table), braggart(table)) == ((0, None), [42])


@pytest.mark.parametrize(("reliable", "after"), [(True, (42, None)), (False, (0, 60))])
def test_away_from_the_listener_it_takes_a_reliable_witness(table, reliable, after):
    brag(table)
    lose(table, to="character/guard")
    assert braggart(table) == []
    table.do("Gita", "name-witnesses", conflict=DUEL, witnesses=[CROWD | {"reliable": reliable}])
    table.do("Gita", "settle-reputations", conflict=DUEL)
    assert standing(table) == after


def test_a_defeat_at_something_else_finds_nothing_out(table):
    brag(table)
    lose(table, showing="Charm", beaten_by="Riding")
    assert braggart(table) == []


def test_nor_does_a_defeat_before_the_brag(table):
    lose(table)
    brag(table)
    assert (braggart(table), standing(table)) == ([], (0, 60))


def test_losing_the_brag_itself_finds_it_out(table):
    table.do("Ann", "brag", character=KIT, trait="Swordplay", level=60, listener=CALDUS)
    told = table.saved
    table.do("Ann", "invoke", conflict=told, character=KIT, trait="Swordplay")
    table.do("Gita", "invoke", conflict=told, character=CALDUS, trait="Swordplay")
    table.do("Gita", "declare-winner", conflict=told)
    assert braggart(table, told) == [42]


def test_a_trait_that_one_lacks_shows_as_nothing(table):
    brag(table, "Riding", 50)
    lose(table, showing=None, beaten_by="Riding")
    table.do("Gita", "settle-reputations", conflict=DUEL)
    assert standing(table, "Riding") == (50, None)


@pytest.mark.parametrize(("trait", "revealed", "now"), [("Swordplay", 18, 42), ("Riding", 0, 60)])
def test_a_challenge_starts_from_the_highest_standing_claim(table, trait, revealed, now):
    brag(table, trait)
    table.do("Gita", "challenge", character=KIT, trait=trait, revealed=revealed)
    assert standing(table, trait) == (now, None)


def test_a_brag_may_be_challenged_while_it_is_being_made(table):
    table.do("Ann", "brag", character=KIT, trait="Riding", level=35, listener=CALDUS)
    table.do("Gita", "challenge", character=KIT, trait="riding")
    assert table[KIT].rating("Braggart") == 35
