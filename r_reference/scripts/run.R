# Runs a script at top level, a step at a time, as Rscript would, and reports its variables.

reported <- new.env()
failed_line <- 0L
top_level <- 0L

at_top_level <- function(statement) withVisible(eval(statement, globalenv()))

begin <- function(folder, seed) {
  setwd(folder)
  set.seed(seed)
  # Forked workers ignore the seed, so what they draw could not be compared.
  options(mc.cores = 1L)
  # Scripts ask sys.nframe() == 0 to learn whether they were run or sourced.
  masks <- attach(NULL, name = "pyside")
  masks$sys.nframe <- function() base::sys.nframe() - top_level
  masks$setwd <- setwd_unless_elsewhere
  masks$View <- function(...) invisible()
  for (device in c("windows", "win.graph", "quartz", "x11", "X11")) masks[[device]] <- no_screen
  invisible()
}

# A script from another machine starts in its own folder, wherever that is now.
setwd_unless_elsewhere <- function(dir) {
  is_elsewhere <- isTRUE(grepl("^([A-Za-z]:|[\\\\/~])", dir)) && !dir.exists(dir)
  base::setwd(if (is_elsewhere) "." else dir)
}

no_screen <- function(...) grDevices::pdf(NULL)

run_step <- function(code, inputs) {
  list2env(inputs, globalenv())
  failed_line <<- 0L
  statements <- parse(text = code, keep.source = FALSE, encoding = "UTF-8")
  i <- 0L
  on.exit(if (i) failed_line <<- attr(parse(text = code, keep.source = TRUE), "srcref")[[i]][[1L]])
  top_level <<- 0L
  top_level <<- bridge$with_compiler(at_top_level(quote(sys.nframe())))$value
  for (i in seq_along(statements)) {
    result <- bridge$with_compiler(at_top_level(statements[[i]]))
    if (result$visible) eval(quote(base::print(x)), list(x = result$value), globalenv())
  }
  i <- 0L
  NULL
}

last_failed_line <- function() failed_line

# Those of the variables named (NULL for all) that are not as they were when last reported.
changes <- function(names) {
  names <- if (is.null(names)) ls(globalenv()) else as.character(names)
  has_changed <- function(name) {
    if (!exists(name, globalenv(), inherits = FALSE)) return(FALSE)
    # In a list, to tell NULL from a variable that was never reported.
    before <- reported[[name]]
    reported[[name]] <- list(get(name, globalenv()))
    !identical(before, reported[[name]])
  }
  mget(names[vapply(names, has_changed, NA)], globalenv())
}

# The changes, and the report of each of the `probes` (their files) that makes one.
outcome <- function(names, probes) {
  report_of <- function(file) {
    report <- bridge$load_file(file)$report
    if (!is.null(report)) report()
  }
  list(changes(names), lapply(probes, report_of))
}

# A script may leave output in a buffer, as R's own exit would flush it.
finish <- function() {
  for (i in seq_len(sink.number())) sink()
  for (number in setdiff(getAllConnections(), 0:2)) try(close(getConnection(number)), silent = TRUE)
  grDevices::graphics.off()
  NULL
}
