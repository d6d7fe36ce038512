"""Pure functions over words and dates."""
