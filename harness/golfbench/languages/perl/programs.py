"""Runs a whole Perl program, in a real perl for each case: `programs.py PERL FLAG...`."""

from __future__ import annotations

import os
import re
import subprocess
import sys

from driverkit import SHOWN, Failed, Subject, serve
from spawn import Command

ANSWER = "answer.pl"
# Switches that can be bundled before -e or -E, as in -lape and -0777nE.
_TAKES_CODE = re.compile(r"(-[0-9aglnpstuwTUWX]*)([eE])")


def command(perl: str, flags: list[str], code: bytes) -> list[str]:
    """What a golfer would type. With -e or -E, the code itself is on the command line."""
    words, source = [perl], [ANSWER]
    if re.search(rb"\bsay\b", code):  # Golfers take it as free, and often leave the flag unsaid.
        words.append("-M5.010")
    for flag in flags:
        if bundle := _TAKES_CODE.fullmatch(flag):
            words += [bundle[1]] * (bundle[1] != "-")
            source = [f"-{bundle[2]}", os.fsdecode(code), "--"]
        else:
            words.append(flag)
    return words + source


def load() -> Subject:
    with open(ANSWER, "rb") as file:
        code = file.read()
    perl, *words = command(sys.argv[1], sys.argv[2:], code)
    if b"BEGIN" not in code:  # It would run even under -c, and may need the input.
        check = subprocess.run([perl, "-c", *words], capture_output=True, check=False)
        if check.returncode:
            raise Failed(check.stderr.decode(errors="replace").partition("\n")[0][:SHOWN])
    return Command([perl, *words])


serve(load)
