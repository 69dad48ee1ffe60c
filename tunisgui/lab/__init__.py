"""Batches of computer-played campaigns, and their statistics."""
