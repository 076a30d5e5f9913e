"""Where a campaign's pages stand on a wiki, which is the group's choice.

table       which places hold which kind of page, and what is known of a page in order to place it
survey      every page of a wiki or of one place, for choosing a table
"""
