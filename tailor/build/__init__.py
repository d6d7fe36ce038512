"""The doit graph, its engine, and who owns which file."""
