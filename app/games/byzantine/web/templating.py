"""What Byzantine's templates may use."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from app.games.byzantine.rules import capabilities, energy, passions
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.record import Kind, Status
from app.games.byzantine.web.grids import typed_rows

blueprint = Blueprint("byzantine", __name__)
blueprint.add_app_template_filter(signed)
blueprint.add_app_template_global(typed_rows)


@blueprint.app_template_filter()
def tone(net: int) -> str:
    """The class that colours a figure."""
    return "gives" if net > 0 else "drains" if net < 0 else "even"


@blueprint.record_once
def _rules(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["byzantine"] = {
        "energy": energy,
        "passions": passions,
        "capabilities": capabilities,
        "Kind": Kind,
        "Status": Status,
    }
