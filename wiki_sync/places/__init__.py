"""Where a campaign's pages stand on a wiki, which is the group's choice.

table       which places hold which kind of page, and what is known of a page in order to place it
titles      how each wiki spells a title, and the rule for ids
directory   each page's id and title, given a table and a listing
style       the title and marks of a new page, after the group's own
keeping     the directory in the database, and the store's rows when ids change
survey, surveying       every page of a wiki or of one place, for choosing a table
"""
