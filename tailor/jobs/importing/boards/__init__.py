"""The public APIs of job boards. None needs a key, and nothing is written to them."""
