"""Sharing a campaign with phones, from the window."""
