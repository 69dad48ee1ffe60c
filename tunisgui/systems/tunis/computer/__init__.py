"""The computer players. Each decides from a `Briefing`, and never sees the state."""
