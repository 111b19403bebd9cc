"""Whether two accounts can be tied to one person."""

from privaudit.analyzers.link.analyzer import LinkAnalyzer
from privaudit.analyzers.link.crosspost import CrosspostAnalyzer

PLUGINS = [LinkAnalyzer(), CrosspostAnalyzer()]
