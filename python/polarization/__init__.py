"""How polarized each US state legislature is today, and how far to trust the figure."""

__version__ = "0.4.0"
