"""Campaigns on disk: the file, its copies, and what can be saved from a damaged one."""
