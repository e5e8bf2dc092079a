"""Keys in hints and help, as this system names them. On a Mac, Qt's Ctrl is the Command key."""

import sys

_ON_A_MAC = (("Ctrl+Shift+", "⇧⌘"), ("Ctrl+", "⌘"), ("Ctrl", "⌘"), ("Shift+Enter", "⇧Return"), ("Delete", "⌘⌫"))


def native_keys(text: str) -> str:
    if sys.platform == "darwin":
        for name, native in _ON_A_MAC:
            text = text.replace(name, native)
    return text
