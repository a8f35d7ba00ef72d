# What saveRDS() or save() put in a file, or else why it cannot be read.

read_saved <- function(path) {
  read <- if (grepl("rds$", tolower(path))) readRDS else function(path) {
    objects <- new.env()
    mget(sort(load(path, objects)), objects)
  }
  tryCatch(read(path), error = conditionMessage)
}
