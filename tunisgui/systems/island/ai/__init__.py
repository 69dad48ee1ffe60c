"""Play without people."""
