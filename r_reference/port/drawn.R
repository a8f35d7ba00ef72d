# Records the data that a script draws, in its own coordinates.
#
# report() gives a table for each kind of mark drawn since the last report. Its columns:
#   points    x, y                text      x, y, label
#   segments  x0, y0, x1, y1      arrows    x0, y0, x1, y1
#   bars      x0, y0, x1, y1      ablines   a, b, v  (a = h and b = 0 for a horizontal one)
#   ticks     at, label  (the names on an axis)      legend    entry, label
#   boxes     at, low, lower, median, upper, high    cells     x, y, value  (of corrplot, image)
#   leaves    x, label   (of a dendrogram)           clusters  x0, x1, y1   (of rect.hclust)
#   circles   x, y, radius                           tiles     cell, count  (of mosaicplot)
#   rug       at                                     insignificant  x, y  (of corrplot)
#   contours  height  (with the surface as cells)
#   variables column, row, value  and  correlations  cell, value  (of a scatterplot matrix)
#   groups    x, y, group_x, group_y, group_size  (points or labels that are told apart by their
#             looks, each with the centre and the size of its group, which no order or palette moves)
#   titles    label  (the text in the margins, of which only the numbers are compared)
#   window    reach  (no mark: the largest coordinate of the plots that were drawn on)
#   other     label  (a kind of drawing whose data are not recorded)
# Lines and polygons count as their segments. Marks with a missing coordinate are not drawn.
# What R places by the size of its letters or of its device is recorded by the data behind it.

source("../scripts/observe.R", local = TRUE)

marks <- list()
furnishing <- FALSE
options_given <- list()
reach <- 0

add <- function(kind, ...) {
  columns <- list(...)
  if (furnishing || any(lengths(columns) == 0L)) return()
  plain <- function(column) if (is.character(column)) column else as.numeric(column)
  table <- list2DF(lapply(lapply(columns, plain), rep_len, max(lengths(columns))))
  drawn <- if (kind == "ablines") TRUE else stats::complete.cases(table)
  if (!is.null(table$label)) drawn <- drawn & nzchar(table$label)
  marks[[kind]][[length(marks[[kind]]) + 1L]] <<- table[drawn, , drop = FALSE]
}

add_path <- function(x, y) {
  last <- length(x)
  add("segments", x0 = x[-last], y0 = y[-last], x1 = x[-1L], y1 = y[-1L])
}

# `looks` has a vector for each of colour, symbol and fill.
add_groups <- function(x, y, looks) {
  looks <- Filter(function(look) length(look) > 1L, looks)
  if (length(looks) == 0L) return()
  shown <- is.finite(x) & is.finite(y)
  group <- do.call(paste, lapply(looks, function(look) rep_len(match(look, look), length(x))[shown]))
  if (length(unique(group)) < 2L) return()
  x <- as.numeric(x)[shown]
  y <- as.numeric(y)[shown]
  add("groups", x = x, y = y, group_x = stats::ave(x, group), group_y = stats::ave(y, group),
      group_size = stats::ave(x, group, FUN = length))
}

as_colour <- function(col) {
  if (length(col) < 2L) return()
  col <- unlist(unclass(col))
  # 0 is the background, which col2rgb() refuses.
  col[col %in% 0] <- NA
  colSums(grDevices::col2rgb(col, alpha = TRUE) * 256^(0:3))
}

as_label <- function(labels) as.character(if (is.call(labels)) list(labels) else labels)

add_titles <- function(...) {
  for (text in list(...)) {
    # A title may come in a list with its looks. One in plotmath is not recorded.
    if (is.list(text) && length(text)) text <- text[[1L]]
    if (is.character(text) || is.numeric(text)) add("titles", label = as.character(text))
  }
}

ends <- function(kind) function(x0, y0, x1, y1, ...) add(kind, x0 = x0, y0 = y0, x1 = x1, y1 = y1)

# Each gets the arguments that the function of its name hands to R's drawing code.
recorders <- list(
  plot.xy = function(xy, type, pch, lty, col, bg, ...) {
    type <- substr(c(type, "p")[1L], 1L, 1L)
    if (type %in% c("p", "b", "o")) {
      add("points", x = xy$x, y = xy$y)
      add_groups(xy$x, xy$y, list(as_colour(col), pch, as_colour(bg)))
    }
    if (type %in% c("l", "b", "o", "c", "s", "S")) add_path(xy$x, xy$y)
    if (type == "h") add("segments", x0 = xy$x, y0 = 0, x1 = xy$x, y1 = xy$y)
  },
  text.default = function(xy, labels, adj, pos, offset, vfont, cex, col, ...) {
    add("text", x = xy$x, y = xy$y, label = as_label(labels))
    if (length(labels)) add_groups(xy$x, xy$y, list(as_colour(col)))
  },
  segments = ends("segments"),
  arrows = ends("arrows"),
  rect = ends("bars"),
  polygon = function(x, y, ...) add_path(c(x, x[1L]), c(y, y[1L])),
  abline = function(a, b, h, v, ...) {
    add("ablines", a = a[1L], b = b[1L], v = NA)
    add("ablines", a = h, b = 0, v = NA)
    add("ablines", a = NA, b = NA, v = v)
  },
  axis = function(side, at, labels, tick, line, pos, outer, font, lty, lwd, lwd.ticks, ...) {
    is_hidden <- identical(axis_type(side), "n")
    if (!is.logical(labels) && !is_hidden) add("ticks", at = at, label = as_label(labels))
  },
  contour.default = function(x, y, z, levels, ...) {
    add("cells", x = x[row(z)], y = y[col(z)], value = z)
    add("contours", height = levels)
  },
  title = function(main, sub, xlab, ylab, ...) add_titles(main, sub, xlab, ylab),
  mtext = function(text, ...) add_titles(text),
  persp.default = function(...) add("other", label = "persp"),
  symbols = function(x, y, type, data, ...) {
    if (type == 1L) add("circles", x = x, y = y, radius = data) else add("other", label = "symbols")
  }
)

# The `xaxt` or `yaxt` of the call to axis() that is being recorded.
axis_type <- function(side) {
  name <- if (side %% 2 == 1) "xaxt" else "yaxt"
  c(options_given[[name]], graphics::par(name))[1L]
}

spy_on <- function(name) {
  graphics <- asNamespace("graphics")
  spied <- graphics[[name]]
  spy <- function(routine, ...) {
    options_given <<- list(...)
    reach <<- max(reach, abs(graphics::par("usr")))
    # By position only: R passes on names such as `x0` and `col` in any order after these.
    do.call(recorders[[name]], unname(options_given), quote = TRUE)
    .External.graphics(routine, ...)
  }
  body(spied) <- do.call(substitute, list(body(spied), list(.External.graphics = spy)))
  importer <- parent.env(asNamespace("stats"))
  methods <- graphics[[".__S3MethodsTable__."]]
  rebind(name, spied, list(graphics, as.environment("package:graphics"), importer, methods))
}

furnish <- function(run, ..., now = TRUE) {
  before <- furnishing
  furnishing <<- now
  on.exit(furnishing <<- before)
  run()
}

source("drawn_wholes.R", local = TRUE)
source("drawn_ggplot.R", local = TRUE)

start <- function() {
  lapply(names(recorders), spy_on)
  observe("graphics", "grid", furnish)
  summarise_wholes()
  watch_ggplots()
  setHook("before.grid.newpage", function() add("other", label = "grid graphics"))
  NULL
}

report <- function() {
  on.exit({
    marks <<- list()
    reach <<- 0
  })
  if (reach > 0) add("window", reach = reach)
  Filter(nrow, lapply(marks, function(tables) do.call(rbind, tables)))
}
