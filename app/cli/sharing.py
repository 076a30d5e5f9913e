"""Commands that show a campaign to others."""
