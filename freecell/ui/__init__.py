"""The window: loop, table, screens, widgets and art. The only user of pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
