"""Sessions: opening one, its recap, and the timeline."""

from flask import Blueprint

blueprint = Blueprint("sessions", __name__)
