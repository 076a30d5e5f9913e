"""Tablekeep: a table companion for Panorama and Byzantine whose record of play is a wiki."""
