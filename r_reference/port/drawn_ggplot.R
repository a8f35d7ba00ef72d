# Records each layer of a ggplot as it is drawn, from the data that ggplot2 has built for it.
# Part of drawn.R. It adds these kinds of mark:
#   panels    panel, x, y   (in a plot with several facets)
#   shades    x, y, value   (a number that a point or a label shows by its colour or its size)
#   isolines  x, y, value   (the middle of each step along a density's contour, and its height)

add_by_group <- function(data, draw) {
  for (part in split(data, list(data$PANEL, data$group), drop = TRUE)) draw(part)
}

add_layer_paths <- function(d, ...) add_by_group(d, function(g) add_path(g$x, g$y))

mapped_looks <- c("colour", "fill", "shape", "size", "alpha")

add_layer_looks <- function(d) {
  groups <- list()
  for (look in mapped_looks) {
    value <- d[[paste0(look, "_value")]]
    if (is.numeric(value) && look != "shape") {
      if (length(unique(value)) > 1L) add("shades", x = d$x, y = d$y, value = value)
    } else if (!look %in% c("size", "alpha")) {
      groups[[look]] <- if (is.null(value)) d[[look]] else value
    }
  }
  add_groups(d$x, d$y, groups)
}

add_layer_points <- function(d, ...) {
  add("points", x = d$x, y = d$y)
  add_layer_looks(d)
}

add_layer_text <- function(d, ...) {
  # A repelled label counts at the point that it belongs to, however it is nudged.
  if (!is.null(d$x_orig)) d[c("x", "y")] <- d[c("x_orig", "y_orig")]
  add("text", x = d$x, y = d$y, label = as.character(d$label))
  add_layer_looks(d)
}

add_layer_bars <- function(d, ...) add("bars", x0 = d$xmin, y0 = d$ymin, x1 = d$xmax, y1 = d$ymax)

add_layer_curves <- function(heights) {
  function(d, ...) {
    for (y in intersect(heights, names(d))) add_by_group(d, function(g) add_path(g$x, g[[y]]))
  }
}

add_layer_tiles <- function(d, ...) {
  add_layer_bars(d)
  if (is.numeric(d$fill_value)) add("cells", x = d$x, y = d$y, value = d$fill_value)
}

# Where a contour starts and which way it runs are arbitrary.
midpoints <- function(d) {
  before <- function(z) ave(z, d$PANEL, d$group, FUN = function(part) head(c(NA, part), -1L))
  d$x <- (d$x + before(d$x)) / 2
  d$y <- (d$y + before(d$y)) / 2
  d[!is.na(d$x), ]
}

# By the class of the geom; the most specific class that is listed here counts.
layer_recorders <- list(
  GeomBlank = function(d, ...) NULL,
  GeomPoint = add_layer_points,
  GeomText = add_layer_text,
  GeomLabel = add_layer_text,
  GeomTextRepel = add_layer_text,
  GeomLabelRepel = add_layer_text,
  GeomRect = add_layer_bars,
  GeomTile = add_layer_tiles,
  GeomRaster = add_layer_tiles,
  GeomSegment = function(d, params) {
    kind <- if (is.null(params$arrow)) "segments" else "arrows"
    add(kind, x0 = d$x, y0 = d$y, x1 = d$xend, y1 = d$yend)
  },
  GeomPath = add_layer_paths,
  GeomDensity = add_layer_paths,
  GeomDensity2d = function(d, ...) add("isolines", x = d$x, y = d$y, value = d$level),
  GeomPolygon = function(d, ...) {
    add_by_group(d, function(g) add_path(c(g$x, g$x[1L]), c(g$y, g$y[1L])))
  },
  GeomSmooth = add_layer_curves(c("y", "ymin", "ymax")),
  GeomRibbon = add_layer_curves(c("ymin", "ymax")),
  GeomRug = function(d, ...) add("rug", at = c(d[["x"]], d[["y"]])),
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

account_for_grid_page <- function() {
  marks$other <<- Filter(function(table) !identical(table$label, "grid graphics"), marks$other)
  if (length(marks$other) == 0L) marks$other <<- NULL
}

# FactoMineR also has colours of its own for categories. Only the points that it maps count.
is_own_colouring <- function(layer) {
  from_factominer <- function(to) {
    rlang::is_quosure(to) && environmentName(topenv(rlang::quo_get_env(to))) == "FactoMineR"
  }
  is_mapped <- inherits(layer$geom, "GeomPoint") && !is.null(layer$mapping$colour)
  !is_mapped && any(vapply(layer$mapping, from_factominer, NA))
}

add_layer <- function(layer, data) {
  account_for_grid_page()
  if (inherits(layer$geom, "GeomArranged")) return(lapply(layer$geom$plots, ggplot2::ggplotGrob))
  known <- intersect(class(layer$geom), names(layer_recorders))
  if (length(known) == 0L) return(add("other", label = class(layer$geom)[1L]))
  if (NROW(data) == 0L) return()
  if (known[1L] == "GeomDensity2d") data <- midpoints(data)
  if (is_own_colouring(layer)) data[c(mapped_looks, paste0(mapped_looks, "_value"))] <- NULL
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
  # The last step before the data are turned into colours, symbols and sizes.
  layer$compute_position <- function(self, data, layout) {
    for (look in intersect(mapped_looks, names(data))) data[[paste0(look, "_value")]] <- data[[look]]
    place(self, data, layout)
  }
}

with_titles_recorded <- function(original) {
  force(original)
  function(theme, element, ...) {
    grob <- original(theme, element, ...)
    is_title <- grepl("^(plot.(title|subtitle|caption)$|axis.title)", element)
    if (is_title && !inherits(grob, "zeroGrob")) add_titles(list(...)[[1L]])
    grob
  }
}

# These draw their plots when they are called, and again for a shared legend. In their place comes
# a plot that draws each of them once, when it is shown.
drawn_when_shown <- function(original) {
  function(..., plotlist = NULL) {
    plots <- Filter(function(x) inherits(x, "ggplot"), c(list(...), plotlist))
    geom <- ggplot2::ggproto("GeomArranged", ggplot2::GeomBlank, plots = plots)
    ggplot2::ggplot() + ggplot2::layer(geom, "identity", position = "identity")
  }
}

watch_ggplots <- function() {
  alter("ggpubr", "ggarrange", drawn_when_shown)
  alter("cowplot", "plot_grid", drawn_when_shown)
  alter("ggplot2", "element_render", with_titles_recorded)
  if (isNamespaceLoaded("ggplot2")) return(watch_layers())
  setHook(packageEvent("ggplot2", "onLoad"), watch_layers)
}
