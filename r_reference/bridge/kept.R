# Runs the statements that a port has left in R.

source("../scripts/run.R", local = TRUE)

# Each value as it was when it went to Python, which has no room for all that R's values hold.
given <- new.env()

options(device = grDevices::pdf)

# Of a tibble's groups, Python keeps only the names of their columns.
regrouped <- function(value) {
  if (!inherits(value, "grouped_df")) return(value)
  by <- intersect(names(attr(value, "groups")), names(value))
  dplyr::grouped_df(structure(value, groups = NULL, class = "data.frame"), by)
}

run_kept <- function(code, sent, unchanged, writes) {
  originals <- lapply(unchanged, function(name) given[[name]])
  run_step(code, c(lapply(sent, regrouped), originals))
  values <- mget(as.character(writes), globalenv(), ifnotfound = list(NULL))
  list2env(values, given)
  list(unname(values), globalenv()$.Random.seed)
}

variables_besides <- function(names) changes(setdiff(ls(globalenv()), as.character(names)))
