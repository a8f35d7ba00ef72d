# R's side of against_r.py.

# A parsed expression as nested lists: c("name", x), c("value", x) or c("call", fn, names, args).
as_tree <- function(e) {
  if (is.name(e)) return(list("name", as.character(e)))
  if (!is.call(e)) return(list("value", e))
  if (identical(e[[1]], as.name("~"))) return(list("formula", deparse1(e)))
  if (identical(e[[1]], as.name("function"))) {
    return(list("function", as.list(names(e[[2]])), as_tree(e[[3]])))
  }
  args <- as.list(e)[-1]
  tags <- if (is.null(names(args))) character(length(args)) else names(args)
  texts <- vapply(args, deparse1, "", USE.NAMES = FALSE)
  list("call", as_tree(e[[1]]), as.list(tags), unname(lapply(args, as_tree)), as.list(texts))
}

run_cases <- function(cases, setup, seed, printed) {
  variables <- new.env()
  set.seed(seed)
  eval(parse(text = setup), variables)
  run <- function(case) {
    code <- str2lang(paste0("{", case, "}"))
    outcome <- tryCatch({
      output <- capture.output({
        result <- withVisible(suppressWarnings(eval(code, new.env(parent = variables))))
        if (printed && result$visible) print(result$value)
      })
      list(value = if (!printed) result$value, output = as.list(output))
    }, error = function(e) list(error = conditionMessage(e)))
    c(outcome, list(tree = as_tree(code)))
  }
  list(as.list(variables), lapply(cases, run))
}
