"""One function per user action, with a request and a reply, in one registry."""
