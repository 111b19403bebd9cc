"""Turns one text into the claims that it makes about its writer."""
