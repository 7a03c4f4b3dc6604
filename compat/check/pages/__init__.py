"""Runs all that the difference pages show. `compat.report.pages` turns it into Markdown."""
