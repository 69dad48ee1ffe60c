"""The convention hall: people, tables and clocks. It knows no game."""
