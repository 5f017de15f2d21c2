"""Child processes under limits, and in a sandbox where one works."""
