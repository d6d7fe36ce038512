"""Tracker notes: a job is a Markdown file."""
