"""What the user is told when the program cannot start, or goes wrong."""
