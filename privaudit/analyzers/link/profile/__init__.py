"""`link.profile`: two profiles that describe one person."""

from privaudit.analyzers.link.profile.comparing import SIGNAL

__all__ = ["SIGNAL"]
