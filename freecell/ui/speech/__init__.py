"""Speech through the player's screen reader."""
