"""Browsers, an agent and a shell edit one workspace, through disconnects, closed tabs and a killed server.

Each edit is a word of its own, so in the end it can be told whether each one landed, and how often.
Run: scripts/run python -m benchmarks.soak [--edits 5000] [--seed 1]
"""
