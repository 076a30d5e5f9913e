"""Panorama."""
