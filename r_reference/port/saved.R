# What saveRDS() or save() put in a file.

read_saved <- function(path) {
  if (grepl("rds$", tolower(path))) return(suppressWarnings(readRDS(path)))
  objects <- new.env()
  mget(sort(suppressWarnings(load(path, objects))), objects)
}
