"""Draws any `Chart` with pyqtgraph. Loaded after the list is on screen, since pyqtgraph is slow to import."""
