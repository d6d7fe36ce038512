"""What a row of the history says to a person. It is worked out from the edits, so stored rows have words too."""
