"""Finds calls and their arguments in source files, without importing them. Needs no spec and no framework."""
