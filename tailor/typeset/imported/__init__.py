"""What a theme needs that was imported from a person's own LaTeX source."""
