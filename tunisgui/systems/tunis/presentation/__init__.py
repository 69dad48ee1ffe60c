"""How a view looks: the map, panels, prompts and paper."""
