"""This game's part of the scenario editor."""
