"""The chain of model providers. Nothing here knows what is asked, or changes a workspace."""
