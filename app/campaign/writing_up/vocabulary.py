"""The English words that tell a name from any other capital letter, and hint at what it names."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("the a an")
JOINING = _words("of the de du del der van von al el ibn")
"""They stand inside a name in lower case."""
ORDINARY = _words(
    """a about above ac across after afterward afterwards again against ah all almost along already also
    although always am among an and another any anybody anyone anything anyway are around as at away back be
    because been before behind below besides between beyond both but by can cannot could dc december despite
    did didn dm do does doesn don down during each earlier either else elsewhere enough even ever every
    everybody everyone everything february few first five for four friday from further gm had has have he
    hello her here hers hey hi him his how however hp i if ii iii in inside instead into is isn it its iv
    january july just last later less let like many maybe me meanwhile might monday more most much must my
    mysteries mystery near nearby neither never nevertheless next no nobody none nor not note nothing
    november now npc npcs october of off oh ok okay on once one only onto or other others otherwise our out
    outside over overall part pc pcs perhaps please pm rather recap regardless saturday second september
    session several she should since so some somebody someone something sometimes somewhere soon sorry still
    such sunday than thank thanks that the their them then there therefore these they third this those
    though three through throughout thursday thus to today together tomorrow tonight too toward towards
    tuesday two unable under unless until up upon us very was we wednesday well were what whatever when
    where whether which while who whoever whose why with within without would xp yeah yes yesterday yet you
    your"""
)
TITLES = _words(
    """admiral aunt baron baroness brother captain chief commander count countess dame doctor dr duchess
    duke elder emperor empress father general king lady lieutenant lord madam madame master mayor miss
    mister mistress mother mr mrs ms old prince princess professor queen saint sergeant sir sister uncle
    warden widow young"""
)
RULES_TALK = _words("check checks roll rolls save saves saving spell damage cantrip")
"""What follows the name of a skill or a spell."""
CASTING = _words("activates cast casting casts invokes use used uses using")
HEADS = {
    "place": _words(
        """abbey alley archive bank bar bay bazaar beach brewery bridge camp canal castle cave caves chapel
        citadel city cliffs coast cove crossing desert district dock docks downs empire estate falls farm
        fen field fields ford forest fort garden gardens gate grove hall harbor harbour haven hill hills
        hollow inn island isle isles keep kingdom lake lane library light lighthouse manor market marsh mill
        mine mines moor mount mountain mountains ocean palace pass peak plains point port prison quarter
        quay reach reef rest ridge river road rock row ruins sea shop shore shrine spire square stair stairs
        steps stockade store street swamp tavern temple tomb tower town vale valley village ward way well
        wharf wood woods yard"""
    ),
    "faction": _words(
        """academy alliance army assembly band brotherhood brothers carnival church circle circus clan
        college company concord council court crew cult dynasty family fellowship fleet gang guard guards
        guild horde house league legion navy order party senate sisterhood sisters society syndicate tribe
        union wardens watch"""
    ),
    "thing": _words(
        """amulet axe bag bell blade book bow charter cloak coin compass crown cup dagger hammer horn key
        lamp lantern ledger letter map mask mirror orb potion ring rod scroll seal shield staff stone sword
        tome wand"""
    ),
}
"""The word that says what a name is of, as in `the Salt Gate` and `the Order of the Lamp`."""
BEFORE_A_PLACE = _words("across entered enters in inside near outside reach reached reaches")
OFTEN_BEFORE_A_PLACE = _words("at from into through to toward towards")
PERSONAL = _words(
    """agreed agrees answered answers asked asks came decides explained explains gave gives goes laughed
    offered offers replied replies said says shouted swore tells told took tries wanted wants went whispered
    who"""
)
"""What follows the name of somebody."""
