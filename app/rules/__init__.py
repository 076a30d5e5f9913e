"""The games' rules, with no I/O.

A *page* is a frozen dataclass (`record`). The *world* holds a campaign's pages and what is derived from
them. An *action* is a request by a seat; it plays on a *move*, which collects the pages to save or raises a
*refusal*. The *audit* turns the same predicates on pages edited by hand, and gives *findings*. What must not
reach the wiki lies in the *vault*.
"""
