"""The schema of the specs, their loader and their condition language."""
