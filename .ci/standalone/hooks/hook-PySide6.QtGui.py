"""Only the plugins that the app uses. The others would bring Qt Quick and GTK along."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

USED = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)"
    r"|imageformats/(lib)?q(svg|ico)\."
    r"|iconengines/|xdgdesktopportal|/lib(compose|ibus)platforminputcontext|wayland-decoration-client/|/libxdg-shell"
)

hiddenimports, plugins, _ = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in plugins if USED.search(Path(source).as_posix())]
