"""Scene play's part of Panorama's screens: scenes, conflicts, reputation and the table screen."""

from app.web.game_screens import GameScreens
from app.web.panorama import conflicts, reputation, scenes, stage

_IN_A_CONFLICT = (
    *("invoke", "set-penalty", "call-fate", "bid-fate", "reveal-fate", "declare-winner"),
    *("add-stake", "hide-danger", "roll-dice", "spend-dice", "apply-reputation", "settle-reputations"),
)
_ON_A_REPUTATION = ("brag", "challenge", "set-reputation", "reduce-braggart", "enter-area")

PLAY = GameScreens(
    home=scenes.home,
    details={"scene": scenes.details, "conflict": conflicts.details},
    table=stage.table,
    forms={
        "open-scene": scenes.about_scene,
        "change-cast": scenes.about_scene,
        "open-conflict": scenes.about_opening,
        **dict.fromkeys(("join-conflict", "establish-identity", "name-witnesses"), scenes.about_company),
        **dict.fromkeys(_IN_A_CONFLICT, conflicts.about),
        **dict.fromkeys(_ON_A_REPUTATION, reputation.about),
    },
)
