"""Finds home and work from the positions of posts, photos and tracks."""

from privaudit.analyzers.places.analyzer import Places
from privaudit.analyzers.places.routines.analyzer import Routines

PLUGINS = [Places(), Routines()]
