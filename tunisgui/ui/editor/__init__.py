"""The scenario editor's window."""
