"""Paths, settings, errors, safe writes and locks."""
