"""The record: its pages, pictures, sessions, changes and findings."""
