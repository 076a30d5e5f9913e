"""Byzantine's screens: `making` a denizen, their `sheet`, one `connection`, and the `city`."""

from app.games.byzantine.web import city, connection, making, secrets, sheet, templating
from app.web.screens.game_screens import GameScreens

SCREENS = GameScreens(
    blueprints=(templating.blueprint, making.blueprint, connection.blueprint, city.blueprint),
    home=city.home,
    details={"denizen": sheet.details, "element": connection.at_stake, "start": city.start},
    examples=("kind:denizen", "kind:place"),
    link_words=("Connection", "Connected to"),
    table=city.table,
    secrets=secrets.listed,
    forms={"create-denizen": city.about_making},
)
