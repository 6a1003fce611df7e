"""The paper's method, and its audit."""
