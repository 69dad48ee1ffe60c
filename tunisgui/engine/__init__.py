"""Commands, their grammar, the rulebook, dice and audiences: what every game is written with."""
