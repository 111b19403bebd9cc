"""Two accounts that post from the same places."""
