# What the porter asks R about functions and data sets. Nothing of the user's script is run here.

is_installed <- function(package) {
  nzchar(system.file(package = package))
}

# The names that a package exports, one a line; none if it cannot be loaded.
exports <- function(package) {
  is_loaded <- suppressMessages(requireNamespace(package, quietly = TRUE))
  paste(if (is_loaded) getNamespaceExports(package), collapse = "\n")
}

parameter_names <- function(f) {
  described <- if (is.function(f)) args(f)
  as.list(if (is.function(described)) names(formals(described)))
}

# The parameters of a function, and of each of its S3 methods by class.
describe_function <- function(name, package) {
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
  list(own = parameter_names(f), classes = as.list(names(methods)), methods = unname(methods))
}

# The packages that library(package) attaches, or none if it is not installed.
attached_by <- function(package) {
  if (!is_installed(package)) {
    return(list())
  }
  depends <- names(readRDS(system.file("Meta", "package.rds", package = package))$Depends)
  if (package == "tidyverse") {
    depends <- c("dplyr", "tidyr", "tibble", "readr", "stringr", "purrr", "forcats", "ggplot2")
  }
  as.list(unique(c(package, unlist(lapply(depends, attached_by)))))
}

# The names of a package's data sets and of the files that hold them, one a line.
data_names <- function(package) {
  items <- if (is_installed(package)) utils::data(package = package)$results[, "Item"]
  # An object in a file of another name is listed as "state.x77 (state)".
  paste(unlist(strsplit(as.character(items), "[ ()]+")), collapse = "\n")
}

# The objects that data(topic) gives, or else the one of that name.
data_set <- function(topic, package) {
  found <- new.env()
  suppressWarnings(utils::data(list = topic, package = package, envir = found))
  if (length(found) == 0) {
    found[[topic]] <- tryCatch(getExportedValue(package, topic), error = function(e) NULL)
  }
  Filter(Negate(is.null), as.list(found))
}

# Whether each of those objects is a data frame.
describe_data_set <- function(topic, package) {
  objects <- data_set(topic, package)
  if (length(objects) > 0) lapply(objects, is.data.frame)
}

export_data_set <- function(topic, name, package, path) {
  saveRDS(data_set(topic, package)[[name]], path, version = 2)
  NULL
}

saved_names <- function(path) {
  as.list(load(path, new.env()))
}
