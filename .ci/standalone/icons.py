"""Draws resources/icon.svg again for Windows and macOS: uv run --with pillow .ci/standalone/icons.py"""

from PIL import ImageOps, ImageQt
from PySide6.QtGui import QGuiApplication, QIcon

from credjournal.assets import asset

app = QGuiApplication(["icons", "-platform", "offscreen"])
picture = ImageQt.fromqpixmap(QIcon(str(asset("icon.svg"))).pixmap(880))
picture.save(asset("icon.ico"), sizes=[(size, size) for size in (16, 24, 32, 48, 64, 256)])
# A Mac's icons leave a tenth of each side empty.
ImageOps.expand(picture, 72).save(asset("icon.icns"))
