"""From a solution to its verdict."""
