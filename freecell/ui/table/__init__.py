"""The card table: layout, sprites, gestures, and the screen on which games are played."""
