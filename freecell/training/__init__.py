"""Puzzles, drills, the course, habits and what is due."""
