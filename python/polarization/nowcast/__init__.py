"""Estimates for the years that Shor and McCarty have not yet published."""
