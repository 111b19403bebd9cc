"""Two accounts that have profiles that describe one person."""
