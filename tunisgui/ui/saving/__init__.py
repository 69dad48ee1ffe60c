"""Campaign files, as the window opens, names and copies them."""
