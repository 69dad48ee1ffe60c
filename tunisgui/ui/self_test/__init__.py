"""`tunisgui self-test`."""
