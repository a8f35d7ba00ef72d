# A port keeps no record of how readr parsed a file, so str() leaves that out of R's tables too.

start <- function() {
  # readr drops the record at the first subscript.
  without_record <- function(object, ...) utils::str(object[], ...)
  registerS3method("str", "spec_tbl_df", without_record, envir = asNamespace("utils"))
  NULL
}
