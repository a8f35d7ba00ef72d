"""The page of what can be ported, made from the rules and the registry.

``python -m pyside.port.supported > docs/supported.md`` brings it up to date.
"""

import textwrap
from collections import defaultdict
from importlib import import_module
from pkgutil import iter_modules

from pyside import runtime
from pyside.port.analysis.session import LISTINGS, NEVER_RUN
from pyside.port.engine.rulebook import RULES, STATEMENT_RULES
from pyside.port.reading import packages
from pyside.runtime.registry import REGISTRY

_INTRODUCTION = """\
# What `pyside port` translates

A function that is not listed here is reported with its line and column, and so is an argument that
a listed function does not take. [Porting R scripts](port.md) has the ways round such a gap.
`python -m pyside.port.supported > docs/supported.md` writes this page from the porter's rules.
"""


def _listed(names: set[str]) -> str:
    words = " ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))
    return textwrap.fill(words, 100, break_long_words=False, break_on_hyphens=False)


def page() -> str:
    import_module("pyside.port.rules")
    for module in iter_modules(runtime.__path__):
        import_module(f"pyside.runtime.{module.name}")
    pairs = [(entry.package, name) for name, entry in REGISTRY.items()]
    pairs += [(package, name) for name, rules in RULES.items() for package, _ in rules]
    pairs += [("base", name) for name in STATEMENT_RULES]
    by_package: dict[str, set[str]] = defaultdict(set)
    for package, name in pairs:
        if name not in NEVER_RUN and (name in REGISTRY or name not in LISTINGS):
            by_package["" if package in packages.STANDARD else package].add(name)
    sections = [
        f"## {package or 'R and the packages that it starts with'}\n\n{_listed(names)}\n"
        for package, names in sorted(by_package.items(), key=lambda item: item[0].lower())
    ]
    sections.append(f"## Left as comments, and never run\n\n{_listed(set(NEVER_RUN))}\n")
    sections.append(
        f"## Left as comments where the result is only printed\n\n{_listed(set(LISTINGS))}\n"
    )
    return "\n".join([_INTRODUCTION, *sections])


if __name__ == "__main__":
    print(page(), end="")
