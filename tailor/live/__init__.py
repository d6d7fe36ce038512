"""What those who have the workspace open learn of each other, as it happens."""
