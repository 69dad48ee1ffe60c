"""What every game system supplies."""
