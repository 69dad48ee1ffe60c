"""One campaign on screen: the frame round the map and the docks."""
