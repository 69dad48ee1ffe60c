"""Making scenarios: their tables, map tools, files and spreadsheets. No Qt, and no game."""
