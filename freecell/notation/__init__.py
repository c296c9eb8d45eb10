"""Boards and moves to and from text."""
