"""Backups, and the doctor's checks of a wiki."""

from flask import Blueprint

blueprint = Blueprint("upkeep", __name__)
