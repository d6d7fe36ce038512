"""What goes on the page."""
