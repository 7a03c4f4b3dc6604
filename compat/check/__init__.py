"""Runs cases, compares the results and judges them against the specs."""
