"""`discover`: finds conditions for the differences that no rule explains, and tests them on new cases."""
