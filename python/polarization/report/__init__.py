"""The one-page report, made from the exported tables alone."""
