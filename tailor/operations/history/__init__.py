"""The journal as people read it: rows, their words, and taking one back."""
