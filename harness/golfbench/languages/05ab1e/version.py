"""Prints the version of an `osabie` escript, which is a zip archive after a few lines of text."""

import re
import sys
import zipfile

try:
    with zipfile.ZipFile(sys.argv[1]) as archive:
        name = next(each for each in archive.namelist() if each.endswith("osabie.app"))
        print(*re.findall(r'\{vsn, *"(.*?)"', archive.read(name).decode()))
except (zipfile.BadZipFile, StopIteration):
    sys.exit("it is not the osabie escript")
