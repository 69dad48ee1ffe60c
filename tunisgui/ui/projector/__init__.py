"""What the hall sees: the public view, large, on a second screen."""
