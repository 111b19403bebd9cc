"""Tables of general knowledge that hold for every language."""
