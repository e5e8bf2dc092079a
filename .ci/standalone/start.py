"""The standalone app's main.py."""

import os
import sys

from credjournal.__main__ import main

# The bundled libraries are for this process, and not for the browser that a link opens.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]
sys.exit(main())
