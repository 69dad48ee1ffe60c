"""The commands, and how people write them."""
