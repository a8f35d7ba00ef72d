# What the porter asks R about functions and data sets. Nothing of the user's script is run here.

default_packages <- c("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base")

installed <- function(packages) {
  Filter(function(package) nzchar(system.file(package = package)), packages)
}

# The first of `packages` that exports `name`, or "".
package_of <- function(name, packages) {
  for (package in installed(c(unlist(packages), default_packages))) {
    if (suppressMessages(requireNamespace(package, quietly = TRUE)) &&
      name %in% getNamespaceExports(package)) {
      return(package)
    }
  }
  ""
}

parameter_names <- function(f) {
  described <- if (is.function(f)) args(f)
  as.list(if (is.function(described)) names(formals(described)))
}

# The parameters of a function, and of each of its S3 methods by class.
describe_function <- function(name, packages) {
  package <- package_of(name, packages)
  if (!nzchar(package)) {
    return(NULL)
  }
  home <- asNamespace(package)
  f <- getExportedValue(package, name)
  if (!is.function(f)) {
    return(NULL)
  }
  methods <- list()
  if (is.primitive(f) || "UseMethod" %in% all.names(body(f))) {
    tables <- unique(list(home, environment(f), .BaseNamespaceEnv))
    for (table in lapply(Filter(is.environment, tables), `[[`, ".__S3MethodsTable__.")) {
      known <- if (is.environment(table)) names(table) else character()
      for (method in known[startsWith(known, paste0(name, "."))]) {
        found <- tryCatch(table[[method]], error = function(e) NULL)
        methods[[substring(method, nchar(name) + 2)]] <- parameter_names(found)
      }
    }
    default <- get0(paste0(name, ".default"), home, mode = "function")
    if (!is.null(default)) methods$default <- parameter_names(default)
  }
  list(
    package = package,
    own = parameter_names(f),
    classes = as.list(names(methods)),
    methods = unname(methods)
  )
}

# The packages that library(package) attaches, or none if it is not installed.
attached_by <- function(package) {
  if (length(installed(package)) == 0) {
    return(list())
  }
  depends <- names(readRDS(system.file("Meta", "package.rds", package = package))$Depends)
  if (package == "tidyverse") {
    depends <- c("dplyr", "tidyr", "tibble", "readr", "stringr", "purrr", "forcats", "ggplot2")
  }
  as.list(unique(c(package, unlist(lapply(setdiff(depends, default_packages), attached_by)))))
}

# The objects that data(name) gives, and the package that has them.
data_set <- function(name, packages) {
  for (package in installed(c(unlist(packages), "datasets"))) {
    found <- new.env()
    suppressWarnings(utils::data(list = name, package = package, envir = found))
    if (length(found) == 0 && package == "datasets") {
      # Some objects, such as state.x77, come in a file of another name.
      found[[name]] <- get0(name, as.environment("package:datasets"), inherits = FALSE)
    }
    objects <- Filter(Negate(is.null), as.list(found))
    if (length(objects) > 0) {
      return(list(package = package, objects = objects))
    }
  }
  NULL
}

describe_data_set <- function(name, packages) {
  found <- data_set(name, packages)
  if (is.null(found)) {
    return(NULL)
  }
  list(
    package = found$package,
    names = as.list(names(found$objects)),
    frames = unname(lapply(found$objects, is.data.frame))
  )
}

export_data_set <- function(name, object, package, path) {
  saveRDS(data_set(name, package)$objects[[object]], path, version = 2)
  NULL
}

saved_names <- function(path) {
  as.list(load(path, new.env()))
}
