"""A link that runs an answer on its puzzle's published cases."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from golfbench import convention as templates
from golfbench.intake.links import Link, Site
from golfbench.languages import catalog
from golfbench.languages.spec import Demo, Language
from golfbench.model import Case, Convention, Value
from golfbench.puzzles.puzzle import Puzzle


def build(code: bytes, language: Language, puzzle: Puzzle, convention: Convention) -> Link | None:
    """None where neither site can run the code. Code in a code page comes as UTF-8 text."""
    host = catalog.by_name(language.demo.host) if language.demo.host else language
    site = next(_sites(host, code), None)
    if site is None:
        return None
    link = Link(
        site=site,
        language=getattr(host.sites, site)[0],
        code=code,
        sbcs=site == "ato" and language.code_page is not None,
    )
    arrange = templates.arranger(convention, puzzle.inputs)
    if convention.is_program:
        stdin, args = arrange(program_example(puzzle)[0])
        link = replace(link, input=stdin.encode(), args=tuple(args))
    elif convention.is_stated:
        cases = [_case(language.demo, arrange(case), result) for case, result in puzzle.examples]
        text = code.decode(errors="replace")
        matched = ((w, m) for w in language.demo.wrappers if (m := re.search(w.when, text)))
        wrapper, found = next(matched, (None, None))
        if wrapper is None or found is None:
            return None
        name = found.groupdict().get("name") or "f"
        lines = "\n".join(each.replace("\0", name) for each in cases)
        footer = _fill(wrapper.footer, cases=lines, name=name)
        link = replace(link, header=wrapper.header.encode(), footer=footer.encode())
    return _with_flags(link, host, convention.flags)


def program_example(puzzle: Puzzle) -> tuple[Case, Value]:
    """A site runs a program once. A true case shows more than a false one, which may be silent."""
    return next((each for each in puzzle.examples if each[1] is True), puzzle.examples[0])


def _sites(language: Language, code: bytes) -> Iterator[Site]:
    # TIO holds only text, and its editor changes a carriage return.
    is_text = b"\r" not in code and code.decode(errors="ignore").encode() == code
    order: tuple[Site, ...] = (language.demo.site, "ato", "tio")
    return (s for s in order if getattr(language.sites, s) and (is_text or s == "ato"))


def _with_flags(link: Link, language: Language, flags: tuple[str, ...]) -> Link:
    if link.site == "tio" and language.paste.flags_in_args:
        return replace(link, args=flags + link.args)
    modes = filter(None, (language.function, language.program))
    if link.site == "tio" and any("{flags}" in each for mode in modes for each in mode.build):
        return replace(link, cflags=flags)
    return replace(link, options=flags)


def _fill(template: str, **values: str) -> str:
    """Templates are code, so only the braces of these names are special."""
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), template)


def _case(demo: Demo, calls: list[list[Value]], result: Value) -> str:
    """One line of the footer. NUL stands for the function's name."""
    call = "\0"
    for arguments in calls:
        written = [_literal(demo, each) for each in arguments]
        if demo.infix and len(written) == 2:
            call = _fill(demo.infix, function=call, left=written[0], right=written[1])
        else:
            call = _fill(demo.call, function=call, arguments=", ".join(written))
    given = ", ".join(json.dumps(each) for arguments in calls for each in arguments)
    label = f"{given} (expected {json.dumps(result)}):"
    return _fill(demo.case, call=call, label=_literal(demo, label))


def _literal(demo: Demo, value: Value) -> str:
    if isinstance(value, bool):
        return demo.booleans[not value]
    if isinstance(value, int):
        return str(value).replace("-", demo.minus)
    if isinstance(value, str):
        if demo.escapes is None:
            return _fill(demo.string, text=json.dumps(value, ensure_ascii=False)[1:-1])
        return _fill(demo.string, text="".join(demo.escapes.get(c, c) for c in value))
    items = [_literal(demo, each) for each in value]
    if demo.nested and not all(isinstance(each, int) for each in value):
        items = [_fill(demo.nested[0], item=each) for each in items]
    return _fill(demo.array, items=", ".join(items))
