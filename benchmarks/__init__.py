"""Fitting, accuracy and speed, through the product's own code."""
