"""Files of routes and waypoints, from watches, planners, maps and drones."""

from privaudit.importers.tracks.importer import LooseTracks

PLUGINS = [LooseTracks()]
