# Only vectors and lists cross to Python. Anything else crosses as a description.

kept <- new.env()
keeping <- FALSE

describe <- function(x) {
  handle <- NULL
  if (keeping) {
    handle <- paste(Sys.getpid(), length(kept))
    kept[[handle]] <- list(x)
  }
  has_source <- is.language(x) || is.function(x)
  text <- if (has_source) deparse(x, 500L, nlines = 500L, backtick = TRUE) else ""
  fields <- list(typeof(x), as.vector(class(x)), paste(text, collapse = "\n"), handle)
  structure(fields, class = "pyside_opaque")
}

portable <- function(x) {
  if (is.null(x)) return(NULL)
  if (is.atomic(x)) {
    # Setting an attribute copies the data, so only those that need it are touched.
    for (name in names(attributes(x))) {
      value <- attr(x, name, exact = TRUE)
      plain <- name == "dimnames" || is.atomic(value) && is.null(attributes(value))
      if (!plain) attr(x, name) <- portable(value)
    }
    return(x)
  }
  if (!is.list(x) || isS4(x)) return(describe(x))
  if (is.pairlist(x)) x <- as.list(x)
  extras <- attributes(x)
  if (!is.null(extras$row.names)) extras$row.names <- .row_names_info(x, 0L)
  attributes(x) <- NULL
  # A call for each element would take most of the time of a long list.
  needs_look <- !vapply(x, is.atomic, NA) | lengths(lapply(x, attributes)) > 0L
  x[needs_look] <- lapply(x[needs_look], portable)
  attributes(x) <- lapply(extras, portable)
  x
}

revive <- function(description) {
  handle <- description[[4L]]
  if (!is.null(handle) && !is.null(kept[[handle]])) return(kept[[handle]][[1L]])
  if (!description[[1L]] %in% c("language", "symbol")) {
    stop("an R ", description[[2L]][1L], " can go back only to the session that it came from, ",
         "opened with handles=True", call. = FALSE)
  }
  if (!nzchar(description[[3L]])) return(quote(expr = ))
  code <- str2lang(description[[3L]])
  if ("formula" %in% description[[2L]]) eval(code, globalenv()) else code
}

# The inverse of portable().
restore <- function(x) {
  if (inherits(x, "pyside_opaque")) return(revive(x))
  extras <- attributes(x)
  if (is.list(x)) {
    attributes(x) <- NULL
    x <- lapply(x, restore)
  }
  if (!is.null(extras)) attributes(x) <- lapply(extras, restore)
  x
}
