# Which files a piece of code reads, so that its recording can go stale with them.

# R's readers, and those of packages, pass a path through one of these. The values name the argument.
openers <- c(
  file = "description", gzfile = "description", bzfile = "description", xzfile = "description",
  unz = "description", path.expand = "path", normalizePath = "path"
)
state <- list2env(list(tracing = FALSE, seen = c(), written = c()))

changed_at <- function(paths) {
  times <- as.numeric(file.mtime(paths))
  stats::setNames(ifelse(is.na(times) | dir.exists(paths), -1, times), paths)
}

note <- function(paths) {
  if (!is.character(paths)) return()
  paths <- paths[!is.na(paths) & nzchar(paths) & validUTF8(paths) & nchar(paths, "bytes") < 1000]
  # Only the folder is resolved, since the file may not exist yet.
  paths <- file.path(normalizePath(dirname(paths), mustWork = FALSE), basename(paths))
  state$seen <- c(state$seen, changed_at(setdiff(paths, names(state$seen))))
}

# `named` are the code's own strings, which compiled code may open unseen.
watch_files <- function(named) {
  if (!state$tracing) {
    for (name in names(openers)) {
      tracer <- as.call(list(note, as.name(openers[[name]])))
      suppressMessages(trace(name, tracer, print = FALSE, where = baseenv()))
    }
  }
  state$tracing <- TRUE
  state$seen <- c()
  without_tracing(note(unlist(named)))
  invisible()
}

# A file that this code or an earlier call wrote is no input, and nor is a part of R.
files_read <- function() {
  without_tracing({
    before <- state$seen
    now <- changed_at(as.character(names(before)))
    versions <- sprintf("%s %.6f", names(now), now)
    state$written <- c(state$written, versions[now != before])
    paths <- names(now)[now != -1 & !versions %in% state$written]
    own <- paste0(normalizePath(c(R.home(), .libPaths(), tempdir())), "/")
    as.list(Filter(function(path) !any(startsWith(path, own)), paths))
  })
}

without_tracing <- function(code) {
  before <- tracingState(FALSE)
  on.exit(tracingState(before))
  code
}
