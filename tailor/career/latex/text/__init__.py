"""From a source's characters to the cells of text that it prints, in rows."""
