"""The forms that people play from."""
