"""What a stranger would know about the owner from the owner's own words."""

from privaudit.analyzers.about.analyzer import AboutYou

PLUGINS = [AboutYou()]
