"""MediaWiki's markup, as an English wiki reads it with its default settings."""
