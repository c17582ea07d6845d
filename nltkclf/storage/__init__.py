"""Models as files: a zip of JSON and plain arrays. Loading one never runs code."""

from nltkclf.storage.archive import ModelFileError, load, save

__all__ = ["ModelFileError", "load", "save"]
