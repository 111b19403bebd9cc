"""`link.language`: two accounts that write alike."""

from privaudit.analyzers.link.language.comparing import SIGNAL

__all__ = ["SIGNAL"]
