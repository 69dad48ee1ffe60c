"""The Race for Tunis. Rule numbers (T1, T2, ...) are those of the help page."""
