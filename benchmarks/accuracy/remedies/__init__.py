"""The remedy benchmarks: python -m benchmarks.accuracy.remedies --help"""
