"""The calls that tend an R session and are no part of an analysis."""

from pyside.port.reading.syntax import Call, Function, Node, is_call, name_of, walk

ATTACHING = ("library", "require", "p_load")
QUIETENERS = ("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages")
INSTALLING = (
    *(
        "install.packages",
        "update.packages",
        "remove.packages",
        "install_github",
        "install_version",
    ),
    *("install_bitbucket", "install_git", "biocLite", "chooseCRANmirror", "setRepositories"),
)
# Neither the port nor the R beside it runs these.
NEVER_RUN = (
    *INSTALLING,
    *("View", "view", "fix", "edit", "setwd", "Sys.setlocale", "Sys.sleep", "flush.console"),
    *("help", "?", "help.search", "help.start", "example", "demo", "vignette", "browseVignettes"),
    *("RSiteSearch", "browseURL", "gc", "memory.limit", "windowsFonts", "quartzFonts"),
)
# What these print is about the machine or the session.
LISTINGS = (
    *("getwd", "ls", "objects", "dir", "list.files", "search", "sessionInfo", "session_info"),
    *("citation", "packageVersion", "R.Version", "Sys.time", "Sys.Date", "date", "proc.time"),
    *("args", "methods", "getAnywhere", "warnings", "Sys.getlocale"),
)


def _only_tends(node: Node) -> bool:
    if isinstance(node, Function):
        return _only_tends(node.body)
    if is_call(node, "if", "for"):
        return all(map(_only_tends, node.values[1 if node.name == "if" else 2 :]))
    if is_call(node, "{", "invisible", *QUIETENERS):
        return bool(node.values) and all(map(_only_tends, node.values))
    if is_call(node, "lapply", "sapply", "walk") and len(node.values) > 1:
        function = node.values[1]
        return name_of(function) in (*INSTALLING, *ATTACHING) or _only_tends(function)
    return is_call(node, *INSTALLING, *ATTACHING)


def is_setup(node: Node) -> bool:
    """Recognise the likes of ``if (!require(x)) install.packages("x")``, and knitr's options."""
    if not isinstance(node, Call) or node.name in (*INSTALLING, *ATTACHING, *QUIETENERS):
        return False
    inside = list(walk(node, into_functions=False))
    if any(is_call(inner, "installed.packages") for inner in inside) and node.name == "<-":
        return True
    if is_call(node.function, "$"):
        return name_of(node.function.values[0]) in ("opts_chunk", "opts_knit")
    return _only_tends(node) or getattr(node.function, "package", None) == "BiocManager"
