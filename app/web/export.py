"""The campaign as a folder of Markdown."""

from flask import Blueprint

blueprint = Blueprint("export", __name__)
