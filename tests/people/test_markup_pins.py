from tests.support.tables import picture


def test_a_player_may_edit_the_pins_of_a_map_as_markup(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("make-map", name="Coast", picture=ann.upload(picture("coast")))
    ann.do("pin-page", map="Coast", page="Old Harl", across=5, down=6)
    ann.do("edit-source", page="map/coast", text=saltmarch.text("map/coast").replace("| 5% |", "| 7% |"))
    assert ann.json("map/coast")["markers"][0]["across"] == 7
