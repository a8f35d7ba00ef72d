# Numbers the axes of every decomposition that a script makes, and flips those asked for.

source("observe.R", local = TRUE)

# Nearly everything ends in eigen() or La.svd(). The others here impose a sign of their own after
# that, or do without them. Each is listed with the fields that flip together.
decompositions <- list(
  list("base", "eigen", "vectors"),
  list("base", "La.svd", c("u", "vt")),
  list("stats", "princomp", c("loadings", "scores")),
  list("stats", "factanal", c("loadings", "scores")),
  list("FactoMineR", "svd.triplet", c("U", "V")),
  list("psych", "principal", c("loadings", "Structure", "weights", "scores")),
  list("irlba", "irlba", c("u", "v"))
)

axes_seen <- 0L
inside <- FALSE

# Multiplies each axis by `factor_of(its number)`.
rescale <- function(result, fields, factor_of) {
  fields <- Filter(function(field) length(result[[field]]) > 0L, fields)
  width <- function(field) if (field == "vt") nrow(result$vt) else NCOL(result[[field]])
  count <- max(0L, vapply(fields, width, 0L))
  factors <- factor_of(axes_seen + seq_len(count))
  axes_seen <<- axes_seen + count
  for (field in if (any(factors != 1)) fields) {
    along <- if (field == "vt") 1L else NROW(result[[field]])
    result[[field]][] <- unclass(result[[field]]) * rep(factors[seq_len(width(field))], each = along)
  }
  result
}

# Tied and null axes have no fixed direction. Spoiling them shows what depends on them.
spoil <- function(result) {
  sizes <- if (is.null(result$d)) result$values else result$d
  close <- 1e-7 * max(Mod(sizes))
  loose <- which(rowSums(Mod(outer(sizes, c(sizes, 0), "-")) <= close) > 1L)
  if (!is.null(result$vectors)) result$vectors[, loose] <- result$vectors[, loose] / 2 + 0.1
  if (!is.null(result$u)) result$u[, loose[loose <= ncol(result$u)]] <- 0.1
  if (!is.null(result$vt)) result$vt[loose[loose <= nrow(result$vt)], ] <- 0.1
  result
}

start_rescaling <- function(factor_of) {
  lapply(decompositions, function(entry) {
    observe(entry[[1L]], entry[[2L]], function(run, ...) {
      if (inside) return(run())
      # The two at the bottom call no other, though their arguments may.
      inside <<- entry[[1L]] != "base"
      on.exit(inside <<- FALSE)
      result <- run()
      rescale(result, entry[[3L]], factor_of)
    })
  })
}

start <- function(task, argument) {
  force(argument)
  switch(task,
    flip = {
      is_flipped <- tabulate(argument) > 0L
      start_rescaling(function(axes) ifelse(is_flipped[axes] %in% TRUE, -1, 1))
    },
    flip_all = start_rescaling(function(axes) -1 - argument * axes),
    spoil = for (name in c("eigen", "La.svd")) observe("base", name, function(run, ...) spoil(run()))
  )
  NULL
}

report <- function() axes_seen
