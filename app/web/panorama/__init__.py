"""Panorama's screens."""

from app.web.game_screens import GameScreens

SCREENS = GameScreens()
