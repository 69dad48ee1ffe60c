"""The phone pages and their server. Nothing here is loaded until staff share a campaign."""
