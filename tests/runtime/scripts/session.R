# Files and folders.
print(c(dir.create("out"), dir.create("out", FALSE), dir.create("out/a/b", recursive = TRUE)))
for (name in c("b.csv", "A.CSV", "a10.csv", ".hidden", "a/c.csv")) writeLines("x", file.path("out", name))
print(list.files("out", "\\.csv$", full.names = TRUE, recursive = TRUE))
print(list.files("out", all.files = TRUE))
print(dir(c("out/a", "out", "absent"), "csv", ignore.case = TRUE))
c(dir.exists(c("out", "out/b.csv", tempdir())), file.exists("out/b.csv", "", tempfile()))
c(normalizePath(".") == getwd(), normalizePath("absent") == "absent")

# Connections.
con <- file("log.txt", "w", encoding = "CP932"); writeLines("身長", con); cat(1, "\n", file = con); close(con)
readLines(file("log.txt", encoding = "CP932"))
con <- file("lines.txt", "w"); write(1:7, con); close(con)
con <- file("lines.txt", "r"); readLines(con, 1); read.table(con); close(con)
write.csv(data.frame(a = c(1.5, NA)), gzfile("a.csv.gz")); read.csv("a.csv.gz")
con <- xzfile("b.xz", "w"); writeLines("p", con); writeLines("q", con); close(con); readLines(xzfile("b.xz"))
write("unseen", stderr())

# Conditions and options.
tryCatch(warning("at ", 1 / 3, NA), warning = function(w) conditionMessage(w))
tryCatch(stop(simpleError("made up")), error = function(e) e)
suppressMessages({ message("unseen"); 3 })
list(getOption("digits"), getOption("absent"), getOption("absent", 3), interactive())
old <- options(warn = -1, mine = NULL); c(old, getOption("mine", 2), options(old))
list(getOption("OutDec"), getOption("contrasts"), options("na.action"))
sub(".*/(.).*[.]", "\\1", tempfile(c("a", "b"), fileext = c(".x", ".y", ".z")))
list(`two\nlines` = 1, `back\\slash` = 2)
c(list()$a %||% "default", 1 %||% 2)
Sys.Date() > as.Date("2020-01-01")
