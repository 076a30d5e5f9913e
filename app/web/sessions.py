"""Sessions: opening one, its recap, and the timeline."""

from flask import Blueprint

from app.web.visit import Data, Visit

blueprint = Blueprint("sessions", __name__)


def home(visit: Visit) -> Data:
    """What a seat's home says of the session."""
    return {"session_in_play": visit.world.session}
