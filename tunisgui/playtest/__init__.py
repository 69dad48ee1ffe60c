"""Whole campaigns played by the computer in batches, and their statistics."""
