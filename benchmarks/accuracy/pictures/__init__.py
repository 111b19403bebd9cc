"""What `scan` tells of text in pictures: `python -m benchmarks.accuracy.pictures`."""
