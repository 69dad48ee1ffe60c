"""The docks that every system has."""
