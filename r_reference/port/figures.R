# Send what a script draws on the screen to PNG files, for the page that shows it beside its port.

start <- function() {
  opened <- 0
  options(device = function(...) {
    opened <<- opened + 1
    grDevices::png(sprintf("screen-%03d-%%03d.png", opened), 700, 700, res = 100)
  })
  NULL
}
