"""What files and exports give away without any inference."""

from privaudit.analyzers.metadata.analyzer import ArchiveContents, FileMetadata

PLUGINS = [FileMetadata(), ArchiveContents()]
