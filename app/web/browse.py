"""Wandering the world by its pictures and links."""

from flask import Blueprint

blueprint = Blueprint("browse", __name__)
