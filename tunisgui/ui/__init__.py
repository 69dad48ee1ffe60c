"""The window. It holds no game state and decides no rule."""
