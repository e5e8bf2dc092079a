"""The window: the only Qt. It computes nothing."""
