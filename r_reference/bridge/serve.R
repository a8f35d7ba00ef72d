# Answers Python's requests. Each names a function in a file, and gives its arguments.

server <- environment()
loaded <- new.env()

replace_in_base <- function(name, value) {
  unlockBinding(name, baseenv())
  assign(name, value, baseenv())
  lockBinding(name, baseenv())
}

# Runs once, before any session is forked.
prepare <- function() {
  for (locale in c("C.UTF-8", "en_US.UTF-8")) {
    if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", locale))
  }
  options(keep.source = FALSE, device = function(...) grDevices::pdf(NULL))
  # A restart, unlike an error, passes through the code's own try().
  leave <- function(save = "default", status = 0, runLast = TRUE) {
    invokeRestart("pyside_quit", as.integer(status))
  }
  replace_in_base("quit", leave)
  replace_in_base("q", leave)
  compiler::enableJIT(0L)
  # This loads the compiler once, and not in each session.
  compiler::cmpfun(replace_in_base)
  # Each session then makes a temporary folder of its own.
  unlink(tempdir(), recursive = TRUE)
}

# Compiling pays in users' loops. In the code here it would only slow each new session's start.
with_compiler <- function(expression) {
  compiler::enableJIT(3L)
  on.exit(compiler::enableJIT(0L))
  expression
}

begin_session <- function() {
  tempdir(check = TRUE)
  invisible()
}

load_file <- function(path) {
  if (is.null(loaded[[path]])) {
    if (!file.exists(path)) stop("there is no file ", path, call. = FALSE)
    # Base R comes before the workspace, so that a script's own t() or c() cannot reach in.
    home <- new.env(parent = .BaseNamespaceEnv)
    home$bridge <- server
    source(path, local = home, chdir = TRUE, encoding = "UTF-8")
    loaded[[path]] <- home
  }
  loaded[[path]]
}

perform <- function(request) {
  if (length(request$directory)) setwd(request$directory)
  keeping <<- request$handles
  home <- load_file(request$file)
  values <- if (request$opaque) restore(request$values) else request$values
  # The call holds names and not values, so that no message or result spells out the data.
  names(values) <- sprintf("argument%d", seq_along(values))
  arguments <- lapply(names(values), as.name)
  names(arguments) <- request$labels
  eval(as.call(c(as.name(request$name), arguments)), values, home)
}

explain <- function(condition) {
  call <- conditionCall(condition)
  where <- if (is.call(call)) deparse(call, 80L, nlines = 1L)
  ours <- is.null(where) || grepl("^(eval|parse|withVisible)\\(", where)
  paste0(if (ours) "Error in R" else paste("Error in", where), ": ", conditionMessage(condition))
}

answer <- function(request) {
  value <- error <- status <- NULL
  warnings <- character()
  note <- function(condition) {
    # Under options(warn = 2) a warning is an error, and under -1 it is nothing.
    level <- getOption("warn")
    if (level >= 2) return()
    if (level >= 0 && length(warnings) < 50L) warnings <<- c(warnings, conditionMessage(condition))
    tryInvokeRestart("muffleWarning")
  }
  withRestarts(
    tryCatch(
      value <- portable(withCallingHandlers(perform(unserialize(request)), warning = note)),
      error = function(condition) error <<- explain(condition)
    ),
    pyside_quit = function(code) status <<- code,
    abort = function() error <<- "Error in R: the code was aborted"
  )
  reply <- list(value, unname(warnings), unname(error), status)
  serialize(reply, NULL, xdr = FALSE, version = 2L)
}
