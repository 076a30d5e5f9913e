"""The screens that every campaign has, each with a JSON twin."""
