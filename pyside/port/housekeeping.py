"""The calls that tend an R session and are no part of an analysis."""

from pyside.port.syntax import Node, is_call

ATTACHING = ("library", "require", "p_load")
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
    if is_call(node, "if", "for"):
        return all(map(_only_tends, node.values[1 if node.name == "if" else 2 :]))
    if is_call(node, "{", "suppressWarnings", "suppressMessages"):
        return bool(node.values) and all(map(_only_tends, node.values))
    return is_call(node, *INSTALLING, *ATTACHING)


def is_setup(node: Node) -> bool:
    """Recognise the likes of ``if (!require(x)) install.packages("x")``, and knitr's options."""
    if is_call(node, "if", "for"):
        return _only_tends(node)
    callee = getattr(node, "function", None)
    if is_call(callee, "$"):
        return getattr(callee.values[0], "name", None) in ("opts_chunk", "opts_knit")
    return getattr(callee, "package", None) == "BiocManager"
