"""Finds weekly habits, trips posted while away, and visits to sensitive kinds of place."""
