"""Crete, May 1941: a referee's desk for one long game of Command Decision."""
