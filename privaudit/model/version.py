"""The release. It stands alone so that any stage can name it."""

VERSION = "0.2.0"
