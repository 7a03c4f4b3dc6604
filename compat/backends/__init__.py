"""Starts, feeds, times out and replaces worker processes."""
