def test_an_end_of_a_link_does_not_become_a_note(saltmarch):
    refusal = saltmarch["Bo"].refused("change-kind", page="element/drowned-light", kind="note")
    assert "The guild wants the lamp put out" in refusal["message"]
    assert saltmarch.report()["findings"] == []
