"""Panorama's screens, and the data that it adds to the home, to pages and to the forms of its actions."""

from app.games.panorama.web import (
    ballots,
    buying,
    contests,
    desk,
    home,
    knowledge,
    ledger,
    phases,
    reputation,
    scenes,
    sheets,
    stage,
    threads,
    topics,
    trays,
)
from app.web.screens.game_screens import GameScreens

_ON_A_QUESTION = ("answer", "agree", "ask-for-suggestions", "suggest", "ask-for-another", "withdraw-question")
_IN_A_CONFLICT = (
    *("invoke", "set-penalty", "correct-obstacle", "call-fate", "bid-fate", "reveal-fate", "declare-winner"),
    *("add-stake", "hide-danger", "grant-dice"),
    *("roll-dice", "spend-dice", "apply-reputation", "settle-reputations"),
)
_ON_A_REPUTATION = ("brag", "challenge", "set-reputation", "reduce-braggart", "enter-area")

SCREENS = GameScreens(
    blueprints=tuple(each.blueprint for each in (buying, desk, ledger, phases, sheets, trays)),
    suggestions=knowledge.suggestions,
    home=home.home,
    desk=desk.desk,
    table=stage.table,
    secrets=contests.hidden_dangers,
    details={
        "start": phases.start_details,
        "character": sheets.details,
        "element": topics.element_details,
        "link": topics.details,
        "gallery": trays.gallery_details,
        "scene": scenes.details,
        "conflict": contests.details,
    },
    forms={
        "bring-seed": phases.about_seed,
        "name-stand-in": phases.about_stand_in,
        "ask": threads.about_asking,
        **dict.fromkeys(_ON_A_QUESTION, threads.about_question),
        "solve-mystery": threads.about_mystery,
        "rule-expert": threads.about_expert,
        "create-character": buying.about_new_character,
        "add-trait": buying.about_new_trait,
        **dict.fromkeys(("raise-trait", "train-trait", "cap-trait"), buying.about_trait),
        "introduce-element": trays.at_hand,
        "find-link": topics.about_link,
        "choose-asker": topics.about_trial,
        "propose-adoption": sheets.about_character,
        **dict.fromkeys(("vote", "break-tie", "close-vote"), ballots.about_vote),
        "end-scene": scenes.about_ending,
        "open-conflict": scenes.about_opening,
        **dict.fromkeys(("join-conflict", "establish-identity", "name-witnesses"), scenes.about_company),
        **dict.fromkeys(_IN_A_CONFLICT, contests.about),
        **dict.fromkeys(_ON_A_REPUTATION, reputation.about),
    },
)
