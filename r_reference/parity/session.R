# What recordings and the pytest plugin ask of R.

added_packages <- function() {
  is_base <- function(name) identical(packageDescription(name, fields = "Priority"), "base")
  as.list(sort(Filter(Negate(is_base), loadedNamespaces())))
}

# Run a script in its own folder, and return every variable that it leaves.
script_variables <- function(path, inputs) {
  home <- list2env(inputs, parent = globalenv())
  source(path, local = home, chdir = TRUE, encoding = "UTF-8")
  mget(sort(ls(home), method = "radix"), envir = home)
}
