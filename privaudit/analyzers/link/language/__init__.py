"""Two accounts that write alike."""
