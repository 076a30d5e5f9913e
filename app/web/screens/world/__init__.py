"""The shared record's own screens, and what its kinds add to the home, to their pages and to their forms."""

from app.web.screens.game_screens import ANY_KIND, GameScreens, both
from app.web.screens.world import desk, maps, scene_log, scenes, topics

SCREENS = GameScreens(
    blueprints=(desk.blueprint, topics.blueprint),
    home=desk.home,
    table=both(scenes.on_stage, maps.table),
    details={
        "character": topics.character_details,
        "element": topics.element_details,
        "link": topics.link_details,
        "map": maps.details,
        ANY_KIND: maps.pinned_on,
        "scene": scenes.details,
    },
    forms={
        **dict.fromkeys(("answer", "withdraw-question", "solve-mystery"), topics.about_question),
        **dict.fromkeys(("open-scene", "change-cast"), scenes.about_scene),
        "correct-entry": scene_log.about_entry,
        "tell-ending": scene_log.about_ending,
        "set-loyalty": topics.about_loyalty,
    },
)
