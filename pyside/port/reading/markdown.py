"""The R inside an R Markdown or Quarto document."""

import re

SUFFIXES = (".rmd", ".qmd")
# knitr's own mark for prose in a script.
PROSE = "#'"

_OPENING = re.compile(r"\s*(`{3,})\s*\{\s*(\w+)(.*)\}\s*$")
_NOT_RUN = re.compile(r"\beval\s*[=:]\s*(FALSE|F|false)\b")


def as_script(document: str) -> str:
    """Return a script with the same line numbers, in which all but the R code is comment."""
    lines = document.split("\n")
    script = [f"{PROSE} {line}".rstrip() for line in lines]
    number = 0
    while number < len(lines):
        opening = _OPENING.match(lines[number])
        start = number = number + 1
        if not opening:
            continue
        while number < len(lines) and not lines[number].strip().startswith(opening[1]):
            number += 1
        code = lines[start:number]
        options = [opening[3], *(line for line in code if line.startswith("#|"))]
        if opening[2].lower() == "r" and not any(map(_NOT_RUN.search, options)):
            script[start - 1 : number + 1] = ["", *code, ""]
        number += 1
    return "\n".join(script)
