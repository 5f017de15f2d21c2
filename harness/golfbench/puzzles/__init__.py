"""Puzzles: what one is, where they are found, and the two that are bundled."""
