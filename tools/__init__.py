"""Maintains the generated files of the repository."""
