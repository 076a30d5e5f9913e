"""What a denizen can do: a profession, an ability for each stratum, and specialties."""

from collections.abc import Iterator

from app.games.byzantine.rules.fault import Fault, Force, Part
from app.games.byzantine.rules.record import Ability, Denizen, Stratum
from app.rules.names import listed

ABILITY_RATINGS = range(1, 7)
ABILITY_POINTS = 30
MOST_SPECIALTIES = 3
USES = {
    Stratum.PINNACLES: ("etiquette", "diplomacy"),
    Stratum.HEIGHTS: ("entertaining", "education"),
    Stratum.ROOFTOP: ("business", "projects"),
    Stratum.ROOF: ("arts", "crafts"),
    Stratum.CHASMS: ("service", "swordplay"),
    Stratum.WARRENS: ("persistence", "endurance", "brawling"),
    Stratum.UNDERNEATH: ("stealth", "navigation"),
    Stratum.DEPTHS: ("secrets", "searching"),
    Stratum.DEEPS: ("magic",),
}


def missing_abilities(denizen: Denizen) -> tuple[Ability, ...]:
    """Those that the sheet leaves out, at the 1 that every ability starts from."""
    rated = {each.name for each in denizen.abilities}
    return tuple(Ability(name=stratum, rating=1) for stratum in Stratum if stratum not in rated)


def nine_abilities(denizen: Denizen) -> tuple[Ability, ...]:
    return (*denizen.abilities, *missing_abilities(denizen))


def ability_points_left(denizen: Denizen) -> int:
    return ABILITY_POINTS - sum(each.rating for each in nine_abilities(denizen))


def faults(denizen: Denizen) -> Iterator[Fault]:
    if not denizen.profession:
        message = "Name the profession that the denizen really knows."
        yield Fault("profession", Force.GAP, Part.PROFESSION, "profession", message)
    for ability in denizen.abilities:
        yield from ranges(ability)
    if missing := missing_abilities(denizen):
        message = f"There are nine abilities: rate {listed(each.name for each in missing)}."
        yield Fault("nine-abilities", Force.RANGE, Part.ABILITIES, "abilities", message)
    if left := ability_points_left(denizen):
        message = (
            f"Abilities total {ABILITY_POINTS - left}, not {ABILITY_POINTS}: "
            f"{'raise' if left > 0 else 'lower'} them by {abs(left)}."
        )
        yield Fault("ability-total", Force.TOTAL, Part.ABILITIES, "abilities", message)
    yield from specialties(denizen)


def ranges(ability: Ability) -> Iterator[Fault]:
    if ability.rating not in ABILITY_RATINGS:
        name = ability.name.value
        message = f"{name} is {ability.rating}: an ability runs from 1 to {ABILITY_RATINGS[-1]}."
        yield Fault("ability-range", Force.RANGE, Part.ABILITIES, ability, message, name, "rating")


def specialties(denizen: Denizen) -> Iterator[Fault]:
    if (count := len(denizen.specialties)) > MOST_SPECIALTIES:
        message = (
            f"The sheet has {count} specialties, and {MOST_SPECIALTIES} is the limit: "
            f"drop {count - MOST_SPECIALTIES}."
        )
        yield Fault("specialties", Force.RANGE, Part.SPECIALTIES, "specialties", message)
