# Records the decompositions that a script asks for. Given the port's, it turns R's axes to match
# them instead, as far as that leaves R's answer a right one: by sign, and within ties.

source("../scripts/observe.R", local = TRUE)

# A vector counts as one column.
set_columns <- function(x, columns, values) {
  if (is.null(dim(x))) x[] <- values else x[, columns] <- values
  x
}

columns_of <- function(x) {
  x <- as.matrix(if (is.data.frame(x)) x else unclass(x))
  attributes(x) <- list(dim = dim(x))
  x
}

negate_columns <- function(x, columns) {
  columns <- columns[columns <= NCOL(x)]
  if (is.null(x) || !length(columns)) return(x)
  set_columns(x, columns, -columns_of(x)[, columns])
}

# Axes beyond the values are null.
padded <- function(values, ...) c(values, numeric(max(length(values), ...) - length(values)))
eigenvalues <- function(fit) padded(fit$eig[, 1L], ncol(fit$svd$V))

# Each function's package, and the values that say which of its axes are tied or null.
functions <- list(
  eigen = list("base", function(fit) fit$values),
  svd = list("base", function(fit) padded(fit$d, ncol(fit$u), ncol(fit$v))),
  prcomp = list("stats", function(fit) fit$sdev),
  princomp = list("stats", function(fit) fit$sdev^2),
  cancor = list("stats", function(fit) padded(fit$cor, ncol(fit$xcoef), ncol(fit$ycoef))),
  cmdscale = list("stats", function(fit) colSums((if (is.list(fit)) fit$points else fit)^2)),
  corresp = list("MASS", function(fit) fit$cor),
  mca = list("MASS", function(fit) fit$d),
  lda = list("MASS", function(fit) if (is.null(fit$svd)) 1 else fit$svd),
  ca = list("ca", function(fit) fit$sv),
  mjca = list("ca", function(fit) fit$sv^2),
  PCA = list("FactoMineR", eigenvalues),
  CA = list("FactoMineR", eigenvalues),
  MCA = list("FactoMineR", eigenvalues),
  # Once rotated, its axes no longer go with its eigenvalues.
  principal = list("psych", function(fit) rev(seq_along(fit$values)))
)
tied_within <- 1e-12
alike_within <- 1e-7

seen <- list()
counts <- list()
step <- 1L

alike <- function(a, b) isTRUE(max(abs(a - b)) <= alike_within * max(abs(b)))
is_orthonormal <- function(x) alike(crossprod(x), diag(ncol(x)))

# The matrix that takes R's tied axes to the port's, if that is a valid change of basis.
change_of_basis <- function(ours, theirs, oblique) {
  change <- tryCatch(qr.solve(ours, theirs), error = function(e) NULL)
  if (is.null(change) || !alike(ours %*% change, theirs)) return(NULL)
  parts <- La.svd(change)
  if (is_orthonormal(change)) return(parts$u %*% parts$vt)
  independent <- min(parts$d) > alike_within * max(parts$d)
  if (oblique && independent && alike(colSums(theirs^2), 1)) change
}

# A null axis says nothing about the data. It need only keep what holds of R's own.
with_null_axes <- function(ours, theirs, null, name) {
  null <- null[null <= ncol(ours)]
  if (!length(null) || !identical(dim(ours), dim(theirs))) return(ours)
  part <- function(x) x[, null, drop = FALSE]
  mixed <- set_columns(ours, null, part(theirs))
  valid <- if (is_orthonormal(ours)) {
    is_orthonormal(mixed)
  } else if (name == "eigen") {
    !is.null(change_of_basis(part(ours), part(theirs), TRUE))
  } else {
    # Scores on it are zero. In a correspondence analysis R promises nothing.
    !name %in% c("prcomp", "princomp") || alike(mixed, ours)
  }
  if (valid) mixed else ours
}

# `port` has the fields that flip with the axes, the column side first, and those that do not.
align <- function(fit, port, tied, null, name) {
  # In a box, so that a path leads to a bare matrix too.
  box <- list(fit = fit)
  path_of <- function(field) c("fit", as.character(field$path))
  own <- function(field) tryCatch(columns_of(box[[path_of(field)]]), error = function(e) NULL)
  ours <- lapply(port$signed, own)
  theirs <- lapply(port$signed, function(field) columns_of(field$values))
  if (!length(ours) || !identical(lapply(ours, dim), lapply(theirs, dim))) return(fit)
  if (is.complex(ours[[1L]]) || is.complex(theirs[[1L]])) return(fit)
  opposed <- which(colSums(ours[[1L]] * theirs[[1L]], na.rm = TRUE) < 0)
  ours <- lapply(ours, negate_columns, opposed)
  oblique <- name == "eigen" && !is_orthonormal(ours[[1L]])
  turned <- NULL
  for (axes in tied) {
    axes <- axes[axes <= ncol(ours[[1L]])]
    part <- function(x) x[, axes, drop = FALSE]
    change <- if (length(axes)) change_of_basis(part(ours[[1L]]), part(theirs[[1L]]), oblique)
    if (is.null(change)) next
    turn <- function(x) if (ncol(x) < max(axes)) x else set_columns(x, axes, part(x) %*% change)
    ours <- lapply(ours, turn)
    if (!alike(abs(change), diag(length(axes)))) turned <- c(turned, axes)
  }
  put <- function(field, columns, values) {
    box[[path_of(field)]] <<- set_columns(box[[path_of(field)]], columns, values)
  }
  for (i in seq_along(ours)) {
    values <- with_null_axes(ours[[i]], theirs[[i]], null, name)
    put(port$signed[[i]], seq_len(ncol(values)), values)
  }
  # Contributions and squared cosines cannot be turned. The other axes prove their formulas.
  for (field in port$unsigned) {
    values <- columns_of(field$values)
    loose <- intersect(c(turned, null), seq_len(ncol(values)))
    if (length(loose) && identical(dim(own(field)), dim(values))) put(field, loose, values[, loose])
  }
  # mjca() measures each row's length on all the axes, the null ones too.
  shares <- function(x) x$rowpcoord^2 / rowSums(x$rowpcoord^2)
  if (name == "mjca" && alike(shares(fit), fit$rowcor)) box$fit$rowcor[] <- shares(box$fit)
  box$fit
}

# The size of a null axis is rounding error, whose sign decides whether it has a root.
with_null_sizes <- function(fit, fields, null, name, close) {
  for (field in fields) {
    own <- fit[[field$path[[1L]]]]
    if (length(own) != length(field$values)) next
    axes <- null[null <= length(own)]
    mixed <- fit
    mixed[[field$path[[1L]]]][axes] <- field$values[axes]
    if (isTRUE(all(Mod(functions[[name]][[2L]](mixed)[axes]) <= close))) fit <- mixed
  }
  fit
}

note <- function(name, fit, ported) {
  values <- functions[[name]][[2L]](fit)
  # A table with no association at all has only null axes, so 1 is the scale of a correlation.
  close <- tied_within * max(Mod(values), if (name %in% c("corresp", "mca", "ca")) 1)
  null <- unname(which(Mod(values) <= close))
  groups <- split(seq_along(values), cumsum(c(TRUE, Mod(diff(values)) > close)))
  tied <- Filter(function(axes) length(axes) > 1L && !any(axes %in% null), unname(groups))
  if (!length(ported)) {
    seen[[length(seen) + 1L]] <<- list(name = name, fit = fit, loose = length(c(tied, null)) > 0L)
    return(fit)
  }
  counts[[name]] <<- count <- sum(counts[[name]], 1L)
  ports <- if (step <= length(ported)) ported[[step]][[name]]
  if (count > length(ports)) return(fit)
  fit <- align(fit, ports[[count]], tied, null, name)
  with_null_sizes(fit, ports[[count]]$sizes, null, name, close)
}

# `ported` has the port's decompositions in each step, by function.
start <- function(ported) {
  force(ported)
  lapply(names(functions), function(name) {
    observe(functions[[name]][[1L]], name, function(run, call, caller) {
      # lapply() and its kin call the script's choice of function FUN.
      by_script <- identical(topenv(caller), globalenv()) || identical(call[[1L]], quote(FUN))
      fit <- run()
      if (by_script) note(name, fit, ported) else fit
    })
  })
  NULL
}

report <- function() {
  on.exit(seen <<- counts <<- list())
  step <<- step + 1L
  seen
}
