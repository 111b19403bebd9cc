"""Fits the numbers that the product ships: python -m benchmarks.fit [NAME...]"""
