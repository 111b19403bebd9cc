"""Finds the codes and number plates that pictures show."""

from privaudit.analyzers.picture.analyzer import PictureContents

PLUGINS = [PictureContents()]
