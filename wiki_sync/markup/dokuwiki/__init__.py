"""DokuWiki's markup, as the wiki reads it with its default settings and no plugin."""
