# R's side of the benchmarks. The table is already in R when the clock starts.

# Each analysis returns its singular values, and computes every score on the way.
analyses <- list(
  pca = function(x, scale, axes) prcomp(x, scale. = scale, rank. = axes)$sdev,
  irlba = function(x, scale, axes) irlba::prcomp_irlba(x, n = axes, scale. = scale)$sdev,
  quant3 = function(x, scale, axes) {
    MASS::corresp(x, nf = if (is.null(axes)) min(dim(x)) - 1 else axes)$cor
  },
  cor = function(x, scale, axes) cor(x),
  pairwise = function(x, scale, axes) cor(x, use = "pairwise.complete.obs")
)

kept <- new.env()

keep_table <- function(x) {
  kept$x <- x
  # Loading a package is no part of the work.
  loadNamespace("MASS")
  invisible(NULL)
}

run_analysis <- function(analysis, scale, axes) analyses[[analysis]](kept$x, scale, axes)

# By R's own clock, since the call from Python takes longer than a small analysis does.
timed_run <- function(analysis, scale, axes) {
  start <- unclass(Sys.time())
  run_analysis(analysis, scale, axes)
  unclass(Sys.time()) - start
}

# The most bytes that one run holds at once beyond the table, and its values.
traced_run <- function(analysis, scale, axes) {
  before <- gc(reset = TRUE)["Vcells", "used"]
  values <- run_analysis(analysis, scale, axes)
  list(8 * (gc()["Vcells", "max used"] - before), values)
}
