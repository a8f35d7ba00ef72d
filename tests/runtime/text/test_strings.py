from tests.runtime.against_r import agrees_with_r

test_characters = agrees_with_r(
    """
    nchar(sna)
    nchar(c(a = "日本語", b = "é"), "width")
    nchar(s, "bytes")
    nchar(f)  # error
    nzchar(c(sna, ""))
    substr(sna, 2, 4)
    substring("abcdef", 1:3, 3:5)
    x <- s; substr(x, 2, 3) <- "XYZ"; x
    toupper(sna)
    tolower(setNames(s, s))
    chartr("a-c", "X-Z", s)
    trimws(c("  a b ", "\\tc\\n", NA))
    trimws(" a ", "left")
    startsWith(sna, "a")
    endsWith(s, c("e", "1"))
    strrep("-", 0:3)
    strtrim(c("日本語", "abcdef"), 3)
    strwrap(paste(rep(s, 4), collapse = " "), 25, exdent = 2)
    strwrap("One.  Two   three.\\n\\nFour")
    abbreviate(states)
    abbreviate(states, 2)
    abbreviate(states, 7, dot = TRUE)
    make.names(c("身長(cm)", "１位", "問①"))
    make.names(c(s, "if", "", NA, "_a", ".1", "a b", "a.b"), unique = TRUE)
    make.unique(c(s, "pear.1", s))
    """,
    "states <- state.name",
)

test_patterns = agrees_with_r(
    r"""
    grep("p", sna)
    grep("^[[:upper:]]", sna, value = TRUE)
    grep("APP", s, ignore.case = TRUE, invert = TRUE)
    grepl("\\d$", sna)
    grepl(".", c("a.b", "ab"), fixed = TRUE)
    sub("(.)(.)", "\\2\\1", sna)
    gsub("[aeiou]", "", f)
    gsub("\\s+|_", ".", s)
    gsub("", "-", "abc")
    gsub("b*", "X", "abc")
    gsub("$", "!", "abc")
    gsub("^.", "", s)
    gsub("a|ap|app", "_", s)
    gsub("(^|_)(\\w)", "\\U\\2", g, perl = TRUE)
    gsub("(?<=p)p", "P", s, perl = TRUE)
    gsub("[\\.]", "-", "a.b")
    gsub(".", "\\", "a.b", fixed = TRUE)
    strsplit(c(a = "a b ", b = "", c = " a", d = NA), " ")
    strsplit(s, "")
    strsplit("a.b", ".", fixed = TRUE)
    strsplit("a, b,c", ", *")
    strsplit(1, "")  # error
    grepl("(", s)  # error
    as.vector(regexpr("p+", s))
    regmatches(s, regexpr("[a-z]+", s))
    regmatches(s, gregexpr("p", s))
    """
)
