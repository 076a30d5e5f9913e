"""Each rule, on both sides of its line."""

import pytest

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.record import Ability, Kind, Obligation, Status, Stratum
from app.rules.referee import findings
from app.rules.world import World
from tests.games.byzantine.rules.table import START, abilities, found, padded, passions, tie, zoe

RICH = tie("Tomas", 0, 5)


def errors(*rules):
    return [("error", rule) for rule in rules]


def warnings(*rules):
    return [("warning", rule) for rule in rules]


def owed(name, input):
    return tie(name, input, 0, obligation=Obligation())


def test_a_legal_sheet_has_no_finding_and_reports_its_net():
    assert found(zoe()) == []
    assert GAME.report(World([START, zoe()])) == {"denizens": {"denizen/zoe": {"net_energy": 5}}}


@pytest.mark.parametrize(
    ("input", "output", "expected"),
    [
        (-5, 5, []),
        (0, 0, []),
        (-6, 5, errors("input-range")),
        (1, 0, errors("input-range")),
        (-5, 6, errors("output-range")),
        (0, -1, errors("output-range")),
        (None, 0, errors("unrated")),
        (0, None, errors("unrated")),
    ],
)
def test_input_runs_from_minus_five_and_output_to_five(input, output, expected):
    assert found(zoe(tie("Niko", input, output, passion="Family"), tie("Kit", 0, 2))) == expected


@pytest.mark.parametrize(("typed", "expected"), [(1, []), (2, warnings("typed-net"))])
def test_the_computed_net_counts_over_a_typed_one(typed, expected):
    sheet = zoe(tie("Niko", -3, 4, typed_net=typed))
    assert (found(sheet), sheet.net_energy) == (expected, 1)


@pytest.mark.parametrize(
    ("connections", "expected"),
    [
        ([RICH], []),
        ([RICH, tie("Kit", 0, 1)], errors("net-energy")),
        ([tie("Kit", -1, 1)], []),
        ([owed("Kit", -1)], warnings("net-below-zero")),
    ],
)
def test_total_net_is_at_most_five_and_below_zero_is_a_warning(connections, expected):
    assert found(zoe(*connections)) == expected


@pytest.mark.parametrize(("last", "expected"), [(0, []), (-1, errors("negative-nets"))])
def test_negative_nets_may_sum_to_minus_twenty(last, expected):
    debts = [owed(f"Creditor {n}", -5) for n in range(4)]
    friends = [tie(f"Friend {n}", 0, 5) for n in range(5)]
    assert found(zoe(*debts, *friends, owed("Last", last))) == expected


def test_negative_nets_are_summed_and_not_inputs():
    assert found(zoe(*(tie(f"Friend {n}", -5, 5) for n in range(20)))) == []


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        ({"A": 5, "B": 4, "C": 1}, []),
        ({"A": 5, "B": 5}, errors("passion-count")),
        ({"A": 6, "B": 3, "C": 1}, errors("passion-range")),
        ({"A": 5, "B": 5, "C": 0}, errors("passion-range")),
        ({"A": 4, "B": 4, "C": 1}, errors("passion-total")),
        ({"A": 5, "B": 5, "C": 1}, errors("passion-total")),
        ({"A": 5, "a": 4, "C": 1}, errors("passion-twice")),
    ],
)
def test_three_or_more_passions_of_one_to_five_total_ten(ratings, expected):
    assert found(zoe(RICH, passions=passions(**ratings))) == expected


@pytest.mark.parametrize(
    ("connection", "expected"),
    [
        (tie("Niko", -4, 0, passion="family"), []),
        (tie("Niko", -5, 0, passion="Family"), errors("unexplained")),
        (tie("Niko", -1, 1), []),
        (tie("Niko", -1, 0), errors("unexplained")),
        (tie("Niko", -1, 0, passion="Famly"), errors("unexplained")),
        (tie("Niko", -1, 1, passion="Famly"), warnings("unknown-passion")),
        (tie("Niko", -3, 0, obligation=Obligation(rating=-3)), []),
        (tie("Niko", -3, 0, obligation=Obligation(rating=-5)), []),
        (tie("Niko", -3, 0, obligation=Obligation(rating=-2)), errors("obligation")),
        (tie("Niko", -3, 0, passion="Dice", obligation=Obligation(rating=-3)), []),
        (tie("Niko", -3, 0, passion="Dice", obligation=Obligation(rating=-1)), errors("obligation")),
    ],
)
def test_a_negative_connection_needs_one_passion_or_an_obligation_that_covers_it(connection, expected):
    assert found(zoe(connection, RICH)) == expected


@pytest.mark.parametrize(("second", "expected"), [(-2, []), (-3, warnings("passion-stretched"))])
def test_one_passion_may_explain_several_connections(second, expected):
    sheet = zoe(tie("Niko", -2, 0, passion="Family"), tie("Pela", second, 0, passion="Family"), RICH)
    assert found(sheet) == expected


@pytest.mark.parametrize(("count", "expected"), [(20, []), (19, warnings("connection-count"))])
def test_twenty_connections_are_advice(count, expected):
    assert found(zoe(connections=padded(to=count))) == expected


@pytest.mark.parametrize(("places", "expected"), [(9, []), (10, warnings("mostly-people"))])
def test_mostly_people_is_advice(places, expected):
    assert found(zoe(*(tie(f"Street {n}", kind=Kind.PLACE) for n in range(places)))) == expected


def test_connections_of_no_stated_kind_are_not_taken_for_places():
    assert found(zoe(*(tie(f"Someone {n}", kind=None) for n in range(20)))) == []


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        ((6, 6, 6, 6, 2, 1, 1, 1, 1), []),
        ((7, 5, 6, 6, 2, 1, 1, 1, 1), errors("ability-range")),
        ((6, 6, 6, 6, 3, 1, 1, 1, 0), errors("ability-range")),
        ((6, 6, 6, 6, 1, 1, 1, 1, 1), errors("ability-total")),
        ((6, 6, 6, 6, 3, 1, 1, 1, 1), errors("ability-total")),
        ((6, 6, 6, 6, 2, 1, 1, 1), errors("nine-abilities")),
    ],
)
def test_nine_abilities_of_one_to_six_total_thirty(ratings, expected):
    assert found(zoe(abilities=abilities(*ratings))) == expected


def test_a_row_listed_twice_is_an_error_at_the_second():
    twice = (*abilities(1, 2, 4, 5, 3, 3, 5, 5, 1), Ability(name=Stratum.ROOF, rating=1, line=19))
    sheet = zoe(tie("Niko", line=30), tie("NIKO", line=31), abilities=twice)
    at = [(each.rule, each.line) for each in findings(GAME, World([START, sheet]), sheet)]
    assert at == [("connection-twice", 31), ("ability-twice", 19)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Rooftops", "Rooftop"),
        ("The Roof", "Roof"),
        ("deeps", "Deeps"),
        ("Depths", "Depths"),
        ("Attic", None),
    ],
)
def test_strata_are_known_by_their_everyday_names(typed, meant):
    assert Stratum.named(typed) == meant


@pytest.mark.parametrize(("names", "expected"), [("", []), ("ABC", []), ("ABCD", errors("specialties"))])
def test_up_to_three_specialties(names, expected):
    assert found(zoe(specialties=tuple(names))) == expected


def test_a_cover_is_no_profession():
    assert found(zoe(profession="", cover="Lampwright")) == errors("profession")


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (Status.DRAFT, warnings("output-range", "net-energy", "passion-total", "unexplained")),
        (Status.FINISHED, errors("output-range", "net-energy", "passion-total", "unexplained")),
        (Status.IN_PLAY, errors("output-range") + warnings("unexplained")),
    ],
)
def test_a_draft_only_warns_and_play_keeps_the_ranges(status, expected):
    sheet = zoe(tie("Kit", 0, 9), tie("Niko", -1, 0), passions=passions(A=1, B=1, C=1), status=status)
    assert found(sheet) == expected


def test_a_sheet_whose_player_is_not_at_the_table_is_pointed_out():
    assert found(zoe(player="Anne")) == warnings("denizen-player")
