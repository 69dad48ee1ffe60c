"""The balance lab's window."""
