"""What is written out for those who only read the wiki. All of it comes from the table's own world.

deriving        the sync's `Deriver`: which page gets what, and where
feet, front_page, index_pages       the derived text of any page, of the start page and of an index
labels          links that still carry a page's former name
stored_indexes  the tables that format 1 kept in the index pages' own text
setting         turning it all on and off
"""
