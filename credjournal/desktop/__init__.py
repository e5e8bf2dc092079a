"""What differs between Linux, macOS and Windows, and needs no Qt."""
