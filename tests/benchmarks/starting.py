"""A process that ends at its first paint: `empty`, `plot`, or the real program's `list` or `chart`."""

import os
import sys


def stop_after_painting(kind):
    paint = kind.paintEvent

    def paint_and_stop(self, event):
        paint(self, event)
        os._exit(0)

    kind.paintEvent = paint_and_stop


def bare(with_plot):
    from PySide6.QtWidgets import QApplication, QWidget

    app, base = QApplication([]), QWidget
    if with_plot:
        import numpy  # noqa: F401
        import pyqtgraph
        import sqlite_utils  # noqa: F401

        base = pyqtgraph.PlotWidget
    kind = type("Bare", (base,), {})
    stop_after_painting(kind)
    window = kind()
    if with_plot:
        window.plot([1, 3, 2])
    window.resize(1280, 800)
    window.show()
    app.exec()


def ours(until, journal):
    from credjournal.cli import main

    if until == "list":
        from credjournal.gui.listing.view import PropositionList as Painted
    else:
        from credjournal.gui.charts.plot import Plot as Painted
    stop_after_painting(Painted)
    main(["--journal", journal])


if __name__ == "__main__":
    bare(sys.argv[1] == "plot") if sys.argv[1] in ("empty", "plot") else ours(*sys.argv[1:])
