"""The dialogs that every game shares."""
