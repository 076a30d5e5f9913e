"""Sessions: their order, the recap drafted from what happened, and the index pages that publishing writes."""
