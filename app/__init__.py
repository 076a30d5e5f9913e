"""Tablekeep: a companion for tabletop games whose record of play is a wiki."""
