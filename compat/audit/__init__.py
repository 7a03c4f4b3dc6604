"""The migration audit: scan source, read traces, verify a port."""
