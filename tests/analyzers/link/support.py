"""What the tests of the signals share."""


def rate_of(match):
    """The false-match rate of one signal. None for an estimate."""
    return match.unrelated.rate(match.log_ratio) if match.unrelated else None
