"""The traditional deck: fine line work in red, yellow, blue and black."""
