"""The window: loop, table, screens, widgets and art. The only user of pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The menu entry is matched by these, and importing pygame would put the script's name first.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "freecell")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "freecell")
