"""Sheets and reports as HTML. The window turns them into PDF."""
