"""The window: loop, table, screens, widgets and art. The only user of pygame."""
