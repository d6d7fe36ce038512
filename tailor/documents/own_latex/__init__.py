"""Importing a person's own LaTeX resume: its career, its look as a theme, and the proof that both give it back."""
