"""Two accounts that tell of the same rare things."""
