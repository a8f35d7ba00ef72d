# For drawn.R: the functions whose marks are recorded from their data, and not stroke by stroke.

# Runs the function with its own drawing unrecorded, and then calls `record(frame, value)` with its
# variables. `frame$.first` is its first argument as it was given.
summarise <- function(package, name, record) {
  alter(package, name, function(original) {
    code <- body(original)
    run <- function(frame) {
      frame$.first <- frame[[names(formals(original))[1L]]]
      result <- furnish(function() withVisible(eval(code, frame)))
      record(frame, result$value)
      if (result$visible) result$value else invisible(result$value)
    }
    body(original) <- as.call(list(run, quote(environment())))
    original
  })
}

record_legend <- function(frame, value) {
  if (frame$plot) add("legend", entry = seq_along(frame$legend), label = as_label(frame$legend))
}

record_boxes <- function(frame, at) {
  z <- frame$z
  levels <- stats::setNames(asplit(z$stats, 1L), c("low", "lower", "median", "upper", "high"))
  do.call(add, c(list("boxes", at = at), levels))
  outliers <- list(at[z$group], z$out)[if (frame$horizontal) 2:1 else 1:2]
  if (frame$outline) add("points", x = outliers[[1L]], y = outliers[[2L]])
  type <- c(frame$pars[[if (frame$horizontal) "yaxt" else "xaxt"]], "s")[1L]
  if (length(at) > 1L && frame$axes && type != "n") add("ticks", at = at, label = z$names)
}

record_dendrogram <- function(frame, value) {
  tree <- frame$x
  leaves <- order(tree$order)
  nodes <- numeric(length(tree$height))
  place <- function(child) ifelse(child < 0L, leaves[abs(child)], nodes[abs(child)])
  for (step in seq_along(nodes)) nodes[step] <- mean(place(tree$merge[step, ]))
  add("segments", x0 = place(tree$merge[, 1L]), y0 = tree$height,
      x1 = place(tree$merge[, 2L]), y1 = tree$height)
  add("leaves", x = leaves, label = as_label(frame$labels))
}

# Each rectangle, without the bottom that it takes from the device.
without_bottoms <- function(original) {
  clusters <- function(xleft, ybottom, xright, ytop, ...) {
    add("clusters", x0 = xleft, x1 = xright, y1 = ytop)
    furnish(function() graphics::rect(xleft, ybottom, xright, ytop, ...))
  }
  with_bindings(original, rect = clusters)
}

# The labels of a pie stand at the middles of its slices, and so tell their sizes.
only_labels <- function(original) {
  quiet <- function(draw) function(...) furnish(function() draw(...))
  with_bindings(original, polygon = quiet(graphics::polygon), lines = quiet(graphics::lines))
}

# Its rectangles count even inside a figure that is recorded as a whole.
always_recorded <- function(original) {
  with_bindings(original, rect = function(...) furnish(function() graphics::rect(...), now = FALSE))
}

# The box and its axes depend on the device, so only the projected data count.
only_projected <- function(original) {
  recorded <- function(draw) function(...) furnish(function() draw(...), now = FALSE)
  with_bindings(original, points = recorded(graphics::points))
}

names_as_ticks <- function(original) {
  with_bindings(original, mtext = function(text, at, ...) add("ticks", at = at, label = text))
}

# The ca package moves each label away from its point by the label's own size.
labels_on_points <- function(original) {
  nothing <- function(s, ...) numeric(length(s))
  arrow <- function(x0, y0, x1, y1, ...) add("arrows", x0 = x0, y0 = y0, x1 = x1, y1 = y1)
  # Shading by contribution would tell every point apart, as if each were a group.
  body(original) <- call("{", quote(contrib <- c("none", "none")), body(original))
  with_bindings(original, strwidth = nothing, strheight = nothing, .arrows = arrow)
}

# The curves of Cook's distance run to the plot's edge, and labels move by their own height.
without_guides <- function(original) {
  unrecorded <- function(...) NULL
  names_only <- function(side, ...) if (side == 1L) graphics::axis(side, ...)
  with_bindings(original, lines = unrecorded, legend = unrecorded, axis = names_only,
                strheight = function(...) 0, title = unrecorded)
}

# A dendrogram's labels stand off from their leaves by the size of a letter.
labels_on_leaves <- function(original) {
  body(original) <- call("{", quote(dLeaf <- 0), body(original))
  original
}

with_bindings <- function(original, ...) {
  environment(original) <- list2env(list(...), parent = environment(original))
  original
}

record_cells <- function(frame, value) {
  cells <- value$corrPos
  # corrplot returns other numbers than correlations on a scale of its own.
  given <- range(frame$.first, na.rm = TRUE)
  returned <- range(value$corr, na.rm = TRUE)
  stretch <- if (diff(returned) > 0) diff(given) / diff(returned) else 0
  add("cells", x = cells$x, y = cells$y, value = given[1L] + stretch * (cells$corr - returned[1L]))
  if (!is.null(cells$p.value) && frame$insig != "n") {
    doubted <- cells[which(cells$p.value > frame$sig.level[1L]), ]
    add("insignificant", x = doubted$x, y = doubted$y)
  }
  for (side in list(cells[c("x", "xName")], cells[c("y", "yName")])) {
    side <- side[!duplicated(side[[1L]]), ]
    add("ticks", at = side[[1L]], label = as_label(side[[2L]]))
  }
}

record_image <- function(frame, value) {
  middles <- function(edges) (edges[-1L] + edges[-length(edges)]) / 2
  # By now they are shares of the colours' range.
  z <- frame$zlim[1L] + as.matrix(frame$z) * diff(frame$zlim)
  add("cells", x = middles(frame$x)[row(z)], y = middles(frame$y)[col(z)], value = z)
}

# A scatterplot matrix counts as the variables that it shows, and the groups of their rows.
add_variables <- function(table, looks) {
  table <- data.matrix(table)
  names <- if (is.null(colnames(table))) paste("var", seq_len(ncol(table))) else colnames(table)
  add("variables", column = col(table), row = row(table), value = table)
  add("ticks", at = seq_along(names), label = names)
  add_groups(seq_len(nrow(table)), table[, 1L], looks)
}

record_panels <- function(frame, value) {
  given <- eval(quote(list(...)), frame)
  add_variables(frame$.first, list(as_colour(given[["col"]]), frame$pch, as_colour(given[["bg"]])))
  r <- stats::cor(data.matrix(frame$.first), use = "pairwise", method = frame$method)
  add("correlations", cell = seq_along(r), value = r)
}

variables_only <- function(original) {
  function(pm, ...) {
    account_for_grid_page()
    colour <- rlang::eval_tidy(pm$plots[[1L]]$mapping$colour, pm$data)
    add_variables(pm$data[intersect(pm$xAxisLabels, names(pm$data))], list(colour))
    grid::nullGrob()
  }
}

record_tiles <- function(frame, value) {
  counts <- if (is.data.frame(frame$.first)) data.matrix(frame$.first) else as.array(frame$.first)
  add("tiles", cell = seq_along(counts), count = counts)
  for (side in seq_along(dim(counts))) {
    at <- seq_len(dim(counts)[side])
    names <- dimnames(counts)[[side]]
    add("ticks", at = at, label = as_label(if (is.null(names)) at else names))
  }
}

summarise_wholes <- function() {
  summarise("graphics", "legend", record_legend)
  summarise("graphics", "bxp", record_boxes)
  summarise("graphics", "mosaicplot.default", record_tiles)
  summarise("graphics", "axis.Date", function(frame, value) NULL)
  summarise("graphics", "rug", function(frame, value) add("rug", at = as.vector(frame$.first)))
  summarise("stats", "plot.hclust", record_dendrogram)
  summarise("corrplot", "corrplot", record_cells)
  summarise("graphics", "image.default", record_image)
  summarise("psych", "pairs.panels", record_panels)
  alter("scatterplot3d", "scatterplot3d", only_projected)
  summarise("scatterplot3d", "scatterplot3d", function(frame, value) NULL)
  alter("GGally", "ggmatrix_gtable", variables_only)
  alter("corrplot", "corrRect.hclust", always_recorded)
  alter("stats", "rect.hclust", without_bottoms)
  alter("stats", "plot.lm", without_guides)
  alter("stats", "plot.dendrogram", labels_on_leaves)
  alter("graphics", "pie", only_labels)
  alter("graphics", "dotchart", names_as_ticks)
  alter("ca", "plot.ca", labels_on_points)
  alter("ca", "plot.mjca", labels_on_points)
}
