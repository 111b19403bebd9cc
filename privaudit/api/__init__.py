"""Joins the stages, one module for each thing that a user can ask for."""
