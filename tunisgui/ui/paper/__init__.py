"""Sheets on screen, on paper and in PDF."""
