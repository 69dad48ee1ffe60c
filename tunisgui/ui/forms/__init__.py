"""Draws forms and sections, whatever the game."""
