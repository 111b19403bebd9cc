"""Measures what the product tells people: python -m benchmarks.accuracy.NAME"""
