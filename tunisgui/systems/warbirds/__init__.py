"""The Tunisian Wargame: the ground war and scorebook of a five-frame WarBirds event."""
