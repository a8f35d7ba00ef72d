"""The calls that tend an R session and are no part of an analysis."""

from pyside.port.reading.syntax import Call, Function, Node, calls_to, is_call, name_of

NOTHING_IN_R = "invisible(NULL)"

ATTACHING = ("library", "require", "p_load")
QUIETENERS = ("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages")
INSTALLING = (
    *("install.packages", "update.packages", "remove.packages", "biocLite"),
    *("install_github", "install_version", "install_bitbucket", "install_git"),
    *("chooseCRANmirror", "setRepositories"),
)
# Neither the port nor the R beside it runs these.
NEVER_RUN = (
    *INSTALLING,
    *("View", "view", "fix", "edit", "setwd", "Sys.setlocale", "Sys.sleep", "flush.console"),
    *("help", "?", "help.search", "help.start", "example", "demo", "vignette", "browseVignettes"),
    *("RSiteSearch", "browseURL", "gc", "memory.limit", "windowsFonts", "quartzFonts"),
    *("include_graphics", "include_url", "write_bib"),
)
# What these print is about the machine or the session.
LISTINGS = (
    *("getwd", "ls", "objects", "dir", "list.files", "search", "sessionInfo", "session_info"),
    *("citation", "packageVersion", "R.Version", "Sys.time", "Sys.Date", "date", "proc.time"),
    *("args", "methods", "getAnywhere", "warnings", "Sys.getlocale"),
)


def is_setup(node: Node) -> bool:
    """Recognise the likes of ``if (!require(x)) install.packages("x")``, and knitr's options."""
    if not isinstance(node, Call) or node.name in (*INSTALLING, *ATTACHING, *QUIETENERS):
        return False
    if node.name == "<-":
        return bool(calls_to(node, "installed.packages", into_functions=False))
    if is_call(node.function, "$"):
        return name_of(node.function.first) in ("opts_chunk", "opts_knit", "knit_hooks")
    return _only_sets_up(node) or node.package == "BiocManager"


def _only_sets_up(node: Node) -> bool:
    if isinstance(node, Function):
        return _only_sets_up(node.body)
    if is_call(node, "if", "for"):
        return all(map(_only_sets_up, node.values[1 if node.name == "if" else 2 :]))
    if is_call(node, "{", "invisible", *QUIETENERS):
        return bool(node.values) and all(map(_only_sets_up, node.values))
    if is_call(node, "lapply", "sapply", "walk") and len(node.values) > 1:
        function = node.values[1]
        return name_of(function) in (*INSTALLING, *ATTACHING) or _only_sets_up(function)
    return is_call(node, *INSTALLING, *ATTACHING)
