"""A process that ends at its first paint: `empty`, `plot`, or the real program's `list`, `chart` or `capture`.

With `captures`, the program stays, and prints a line each time that a capture line is painted.
"""

import os
import sys


def bare(with_plot):
    from PySide6.QtWidgets import QApplication, QWidget

    app, base = QApplication([]), QWidget
    if with_plot:
        import numpy  # noqa: F401
        import pyqtgraph
        import sqlite_utils  # noqa: F401

        base = pyqtgraph.PlotWidget

    class Bare(base):
        def paintEvent(self, event):
            super().paintEvent(event)
            os._exit(0)

    window = Bare()
    if with_plot:
        window.plot([1, 3, 2])
    window.resize(1280, 800)
    window.show()
    app.exec()


def ours(until, journal):
    """The class is hooked as the program imports it, so that nothing is loaded earlier than it would be."""
    import builtins

    wanted, build = {"list": "PropositionList", "chart": "Plot"}.get(until, "Capture"), builtins.__build_class__

    def painted(widget):
        if until != "captures":
            os._exit(0)
        if not widget.property("timed"):
            from PySide6.QtCore import QTimer

            widget.setProperty("timed", True)
            print(flush=True)
            QTimer.singleShot(500, widget, widget.close)

    def build_and_hook(body, name, *bases, **options):
        made = build(body, name, *bases, **options)
        if name == wanted:
            paint = made.paintEvent
            made.paintEvent = lambda self, event: (paint(self, event), painted(self))
        return made

    builtins.__build_class__ = build_and_hook
    sys.argv[1:] = ["--journal", journal, *(["capture"] if until == "capture" else [])]
    from credjournal.__main__ import main

    main()


if __name__ == "__main__":
    bare(sys.argv[1] == "plot") if sys.argv[1] in ("empty", "plot") else ours(*sys.argv[1:])
