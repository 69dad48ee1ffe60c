"""The map, panels, forms and paper, described without any widget."""
