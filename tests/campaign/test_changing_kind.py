def test_an_end_of_a_link_does_not_become_a_note(saltmarch):
    refusal = saltmarch["Bo"].refused("change-kind", page="element/drowned-light", kind="note")
    assert "The guild wants the lamp put out" in refusal["message"]
    assert saltmarch.report()["findings"] == []


def test_a_note_that_becomes_a_character_is_the_gms_and_costs_nobody(saltmarch):
    gita, before = saltmarch["Gita"], saltmarch.report()["balances"]
    saltmarch.file("hob").write_text("====== Hob ======\n\n===== Traits =====\n\n  * Boats 12\n")
    saltmarch.sync()
    for note in ("hob", gita.do("write-note", title="Nan", text="A net-mender.")["page"]):
        saltmarch["Bo"].do("change-kind", page=note, kind="character")
    gita.do("raise-trait", character="Hob", trait="Boats", to=14)
    gita.do("add-trait", character="Nan", trait="Nets", rating=9)
    assert (saltmarch.report()["findings"], saltmarch.report()["balances"]) == ([], before)


def test_an_expert_does_not_become_a_place(saltmarch):
    refusal = saltmarch["Bo"].refused("change-kind", page="character/old-harl", kind="place")
    assert "The Drowned Light needs Old Harl" in refusal["message"]
