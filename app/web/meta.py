"""The server about itself: its health and its API."""

from flask import Blueprint

blueprint = Blueprint("meta", __name__)
