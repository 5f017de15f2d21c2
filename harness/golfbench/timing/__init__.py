"""From accepted solutions to samples of their speed. docs/method.md explains how."""
