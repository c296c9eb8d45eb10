"""The drawings that make_cards.py writes out as SVG files."""
