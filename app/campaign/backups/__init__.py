"""Copies of a campaign to take away: backups, which come back whole, and the Markdown export."""
