"""Pages kept in step with a DokuWiki, a MediaWiki or a folder. It knows pages, not games."""
