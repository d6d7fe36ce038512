"""Making a template of a source, from where each of its texts stands."""
