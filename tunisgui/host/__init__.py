"""The one owner of a live campaign, and the seats through which everyone plays it."""
