"""Panorama's screens, and the data that it adds to the home, to pages and to the forms of its actions."""

from app.web.game_screens import GameScreens
from app.web.panorama import ballots, buying, desk, home, ledger, phases, sheets, threads, topics, trays
from app.web.panorama.play import PLAY

_ON_A_QUESTION = ("answer", "agree", "ask-for-suggestions", "suggest", "ask-for-another", "withdraw-question")

SCREENS = GameScreens(
    blueprints=(
        *(each.blueprint for each in (buying, desk, ledger, phases, sheets, topics, trays)),
        *PLAY.blueprints,
    ),
    home=lambda visit: home.home(visit) | PLAY.home(visit),
    table=PLAY.table,
    details={
        **PLAY.details,
        "start": phases.start_details,
        "character": sheets.details,
        "element": topics.element_details,
        "link": topics.link_details,
        "gallery": trays.gallery_details,
    },
    forms={
        **PLAY.forms,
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
        "set-loyalty": topics.about_loyalty,
        "propose-adoption": sheets.about_character,
        **dict.fromkeys(("vote", "break-tie", "close-vote"), ballots.about_vote),
    },
)
