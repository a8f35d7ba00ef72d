# What recordings and the pytest plugin ask of R.

added_packages <- function() {
  is_base <- function(name) identical(packageDescription(name, fields = "Priority"), "base")
  as.list(sort(Filter(Negate(is_base), loadedNamespaces())))
}

last_value <- function(code, inputs, folder) {
  before <- setwd(folder)
  on.exit(setwd(before))
  # The workspace is the test's own, and source() and assign() expect to find variables there.
  list2env(inputs, globalenv())
  eval(parse(text = code, keep.source = FALSE, encoding = "UTF-8"), globalenv())
}

variables <- function(code, inputs, folder) {
  last_value(code, inputs, folder)
  mget(sort(ls(globalenv()), method = "radix"), envir = globalenv())
}
