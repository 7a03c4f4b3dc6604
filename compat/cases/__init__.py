"""Shapes, arguments and value patterns, from the domain of a spec."""
