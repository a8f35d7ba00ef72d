# R's own reading of a script, as the porter needs it.

# The parse table of `lines`, or list(error = ) if R cannot read them.
# `value` holds what each string and quoted name stands for, with its escapes resolved.
parse_table <- function(lines) {
  kept <- options(keep.parse.data = TRUE)
  on.exit(options(kept))
  parsed <- tryCatch(
    suppressWarnings(parse(text = lines, keep.source = TRUE, encoding = "UTF-8")),
    error = identity
  )
  if (inherits(parsed, "error")) {
    return(list(error = conditionMessage(parsed)))
  }
  table <- utils::getParseData(parsed)
  if (is.null(table) || nrow(table) == 0) {
    return(list(id = list()))
  }
  value <- table$text
  # getParseData() abridges long strings.
  abridged <- table$terminal & grepl("^\\[[0-9]+ ", value)
  value[abridged] <- utils::getParseText(table, table$id[abridged])
  quoted <- table$terminal & (table$token == "STR_CONST" | grepl("^[`'\"]", value))
  value[quoted] <- vapply(value[quoted], function(text) as.character(str2lang(text)), "")
  table$value <- iconv(enc2utf8(value), "UTF-8", "UTF-8", sub = "byte")
  as.list(table[c("id", "parent", "token", "line1", "col1", "line2", "col2", "value")])
}
