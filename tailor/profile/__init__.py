"""The facts of a career, and the master resume that they are read from."""
