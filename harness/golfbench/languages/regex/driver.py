"""Runs a bare regular expression with `re.search`."""

import re

from driverkit import Failed, Subject, serve
from functions import Function


def load() -> Subject:
    with open("answer.regex", "rb") as file:
        pattern = file.read().decode()
    try:
        search = re.compile(pattern).search
    except re.error as error:
        raise Failed(f"the pattern does not compile: {error}") from None
    return Function(search, lambda found: "a match" if found else "no match")


serve(load)
