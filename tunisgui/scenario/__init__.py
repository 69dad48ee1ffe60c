"""A scenario's model, and how it is loaded."""
