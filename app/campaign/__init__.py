"""The live campaign: the rules and the pages joined to a database, a wiki and a search index.

The `library` is a data folder, and holds campaigns. A `campaign` performs actions: it decides, commits and
swaps its world under one lock. Its `wiki` carries the pages to and fro in the background, and its `history`
remembers every change from either side.
"""
