"""What players and the GM may ask for. `sheet` and `grid` hold what the actions have in common."""
