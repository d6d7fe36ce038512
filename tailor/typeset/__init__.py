"""From a document to a source, to a PDF, and back to text."""
