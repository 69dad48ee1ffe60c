"""Graphs, grids and the plane."""
