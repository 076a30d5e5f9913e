"""The English words that tell a name from any other capital letter, and hint at what it names."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("the a an")
JOINING = _words("of the de du del der van von al el ibn")
"""They stand inside a name in lower case."""
ORDINARY = _words(
    """a about above across after afterward afterwards again against ah all almost along already also
    although always am among an and another any anybody anyone anything anyway are around as at away back be
    because been before behind below besides between beyond both but by can cannot could despite did didn do
    does doesn don down during each earlier either else elsewhere enough even ever every everybody everyone
    everything few first five for four from further had has have he hello her here hers hey hi him his how
    however i if in inside instead into is isn it its just last later less let like many maybe me meanwhile
    might more most much must my near nearby neither never nevertheless next no nobody none nor not note
    nothing now of off oh ok okay on once one only onto or other others otherwise our out outside over
    overall part perhaps please rather recap regardless second session several she should since so some
    somebody someone something sometimes somewhere soon sorry still such than thank thanks that the their
    them then there therefore these they third this those though three through throughout thus to today
    together tomorrow tonight too toward towards two unable under unless until up upon us very was we well
    were what whatever when where whether which while who whoever whose why with within without would yeah
    yes yesterday yet you your monday tuesday wednesday thursday friday saturday sunday january february
    july september october november december am pm dm gm npc npcs pc pcs hp xp ac dc ii iii iv mystery
    mysteries"""
)
TITLES = _words(
    """admiral aunt baron baroness brother captain chief commander count countess dame doctor dr duchess
    duke elder emperor empress father general king lady lieutenant lord madam madame master mayor miss
    mister mistress mother mr mrs ms old prince princess professor queen saint sergeant sir sister uncle
    warden widow young"""
)
RULES_TALK = _words("check checks roll rolls save saves saving spell damage cantrip")
"""What follows the name of a skill or a spell."""
CASTING = _words("cast casts casting")
HEADS = {
    "place": _words(
        """abbey alley bank bar bay bazaar beach bridge camp canal castle cave caves chapel citadel city
        cliffs coast cove crossing desert district dock docks downs empire estate falls farm fen field
        fields ford forest fort garden gardens gate grove hall harbor harbour haven hill hills hollow inn
        island isle isles keep kingdom lake lane library light lighthouse manor market marsh mill mine mines
        moor mount mountain mountains ocean palace pass peak plains point port prison quarter quay reach
        reef rest ridge river road row ruins sea shop shore shrine spire square stair stairs steps street
        swamp tavern temple tomb tower town vale valley village ward way well wharf wood woods yard"""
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
BEFORE_A_PLACE = _words(
    "across at entered enters in inside into near outside reach reached reaches through toward towards"
)
PERSONAL = _words(
    """agreed agrees answered answers asked asks came decides explained explains gave gives goes laughed
    offered offers replied replies said says shouted swore tells told took tries wanted wants went whispered
    who"""
)
"""What follows the name of somebody."""
