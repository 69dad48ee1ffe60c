"""A scenario being written, without any widget."""
