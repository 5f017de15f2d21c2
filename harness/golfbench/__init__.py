"""A code-golf judge and benchmark harness."""

__version__ = "0.1.0"
