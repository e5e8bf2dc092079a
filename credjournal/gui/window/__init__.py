"""The main window, its menus and the parts that frame every view."""
