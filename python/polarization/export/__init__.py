"""The export folder: its files, and how it is replaced without harm to the user's own."""
