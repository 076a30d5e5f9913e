"""Panorama, by Mike Holmes: its rules, its kinds of page and its screens."""
