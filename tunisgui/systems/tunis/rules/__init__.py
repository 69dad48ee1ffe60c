"""The rules, in the rulebook's order. Each alters the draft state of a `Play`."""
