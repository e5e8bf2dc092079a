from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much. It may raise to cancel, which changes nothing."""
