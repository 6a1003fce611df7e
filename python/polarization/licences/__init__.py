"""Whom an export credits, and what its sources' terms allow, in words."""
