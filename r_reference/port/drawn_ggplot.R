# Records each layer of a ggplot as it is drawn, from the data that ggplot2 has built for it.
# Part of drawn.R. It adds one kind of mark, for a plot with several facets:
#   panels    panel, x, y

add_by_group <- function(data, draw) {
  for (part in split(data, list(data$PANEL, data$group), drop = TRUE)) draw(part)
}

add_layer_paths <- function(d, ...) add_by_group(d, function(g) add_path(g$x, g$y))

add_layer_text <- function(d, ...) {
  # A repelled label counts at the point that it belongs to, however it is nudged.
  if (!is.null(d$x_orig)) d[c("x", "y")] <- d[c("x_orig", "y_orig")]
  add("text", x = d$x, y = d$y, label = as.character(d$label))
}

add_layer_bars <- function(d, ...) add("bars", x0 = d$xmin, y0 = d$ymin, x1 = d$xmax, y1 = d$ymax)

# By the class of the geom; the most specific class that is listed here counts.
layer_recorders <- list(
  GeomBlank = function(d, ...) NULL,
  GeomPoint = function(d, ...) add("points", x = d$x, y = d$y),
  GeomText = add_layer_text,
  GeomLabel = add_layer_text,
  GeomTextRepel = add_layer_text,
  GeomLabelRepel = add_layer_text,
  GeomRect = add_layer_bars,
  GeomTile = function(d, ...) {
    add_layer_bars(d)
    add("cells", x = d$x, y = d$y, value = d$fill_value)
  },
  GeomSegment = function(d, params) {
    kind <- if (is.null(params$arrow)) "segments" else "arrows"
    add(kind, x0 = d$x, y0 = d$y, x1 = d$xend, y1 = d$yend)
  },
  GeomPath = add_layer_paths,
  GeomDensity = add_layer_paths,
  GeomPolygon = function(d, ...) {
    add_by_group(d, function(g) add_path(c(g$x, g$x[1L]), c(g$y, g$y[1L])))
  },
  GeomSmooth = function(d, ...) {
    for (y in intersect(c("y", "ymin", "ymax"), names(d))) {
      add_by_group(d, function(g) add_path(g$x, g[[y]]))
    }
  },
  GeomErrorbar = function(d, ...) add("segments", x0 = d$x, y0 = d$ymin, x1 = d$x, y1 = d$ymax),
  GeomBoxplot = function(d, ...) {
    add("boxes",
      at = d$x, low = d$ymin, lower = d$lower, median = d$middle, upper = d$upper, high = d$ymax
    )
    add("points", x = rep(d$x, lengths(d$outliers)), y = unlist(d$outliers))
  },
  GeomHline = function(d, ...) add("ablines", a = d$yintercept, b = 0, v = NA),
  GeomVline = function(d, ...) add("ablines", a = NA, b = NA, v = d$xintercept),
  GeomAbline = function(d, ...) add("ablines", a = d$intercept, b = d$slope, v = NA)
)

add_layer <- function(layer, data) {
  # The page that this layer is on is accounted for after all.
  marks$other <<- Filter(function(table) !identical(table$label, "grid graphics"), marks$other)
  if (length(marks$other) == 0L) marks$other <<- NULL
  known <- intersect(class(layer$geom), names(layer_recorders))
  if (length(known) == 0L) return(add("other", label = class(layer$geom)[1L]))
  if (NROW(data) == 0L) return()
  layer_recorders[[known[1L]]](data, layer$computed_geom_params)
  if (nlevels(data$PANEL) > 1L) {
    add("panels", panel = as.integer(data$PANEL), x = data[["x"]], y = data[["y"]])
  }
}

watch_layers <- function(...) {
  layer <- asNamespace("ggplot2")$Layer
  place <- get("compute_position", layer)
  layer$draw_geom <- function(self, data, layout) {
    add_layer(self, data)
    # Nobody looks at this page.
    rep(list(ggplot2::zeroGrob()), nrow(layout$layout))
  }
  # The last step before a fill's numbers are turned into colours.
  layer$compute_position <- function(self, data, layout) {
    if (inherits(self$geom, "GeomTile") && is.numeric(data$fill)) data$fill_value <- data$fill
    place(self, data, layout)
  }
}

watch_ggplots <- function() {
  if (isNamespaceLoaded("ggplot2")) return(watch_layers())
  setHook(packageEvent("ggplot2", "onLoad"), watch_layers)
}
