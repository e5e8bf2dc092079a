"""Only local sockets are used, which need no plugins and no TLS."""
