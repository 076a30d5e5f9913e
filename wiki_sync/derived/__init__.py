"""Derived text: what the app writes on a wiki's pages for their readers, and never reads.

It is put on as a page is saved and taken off as a page is read, so no stored text has any.

marks           how a piece of it is known, and where it is put
taking_off      a page's own text, with whatever people typed among the derived lines
deriver         what the app is asked
retitling       giving pages natural titles
refreshing      rewriting the pages whose derived text is out of date
"""
