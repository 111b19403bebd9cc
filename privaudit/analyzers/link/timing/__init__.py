"""Whether two accounts post at the same moments."""
