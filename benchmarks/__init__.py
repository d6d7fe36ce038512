"""Measurements, as whole processes."""
