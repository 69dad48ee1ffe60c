"""The panels and forms, described for any client."""
