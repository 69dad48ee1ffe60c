"""What every game system stands on. Nothing here knows any game."""
