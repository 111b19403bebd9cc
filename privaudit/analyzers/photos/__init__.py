"""Finds the owner's closest person and circle from the faces in photos (Creepic)."""

from privaudit.analyzers.photos.analyzer import Relationships

PLUGINS = [Relationships()]
