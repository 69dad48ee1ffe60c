"""The scenario and the state."""
