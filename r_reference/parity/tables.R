# The tables of the parity cases: R's own data sets, and made-up tables that are hard to get right.

noise <- function(n, p) matrix(rnorm(n * p), n)

# A centred table whose components have these standard deviations.
with_spectrum <- function(sdev, n = 24) {
  p <- length(sdev)
  left <- qr.Q(qr(cbind(1, noise(n, p))))[, -1]
  left %*% (sdev * qr.Q(qr(noise(p, p)))) * sqrt(n - 1)
}

ordinary <- function() with_spectrum(c(3, 2, 1, 0.5))

counts <- function(n, p) matrix(rpois(n * p, 3) + 1, n)

# One column of marks for each answer to each question.
indicators <- function(answers) {
  columns <- lapply(names(answers), function(question) {
    answer <- answers[[question]]
    marks <- outer(answer, levels(answer), "==") + 0
    colnames(marks) <- paste(question, levels(answer), sep = ":")
    marks
  })
  do.call(cbind, columns)
}

blocks <- function(count) kronecker(diag(count), matrix(1, 4, 3)) * counts(4 * count, 3 * count)

TABLES <- alist(
  USArrests = datasets::USArrests,
  iris = datasets::iris[, 1:4],
  mtcars = datasets::mtcars,
  longley = datasets::longley,
  state.x77 = datasets::state.x77,
  swiss = datasets::swiss,
  attitude = datasets::attitude,
  airquality = head(datasets::airquality[, 1:4], 30),
  caith = MASS::caith,
  farms = indicators(MASS::farms),
  HairEyeColor = unclass(margin.table(datasets::HairEyeColor, 1:2)),
  occupationalStatus = unclass(datasets::occupationalStatus),
  marks = read.csv(file.path(DATA, "marks.csv"), row.names = 1),
  foods = (read.csv(file.path(DATA, "foods.csv"), row.names = 1, encoding = "UTF-8") != "") + 0,

  `condition 1e4` = with_spectrum(10^seq(0, -4, length.out = 4)),
  `condition 1e8` = with_spectrum(10^seq(0, -8, length.out = 4)),
  `condition 1e12` = with_spectrum(10^seq(0, -12, length.out = 4)),
  `offset 1e6` = ordinary() + 1e6,
  `offset 1e12` = ordinary() + 1e12,
  `times 1e-200` = ordinary() * 1e-200,
  `times 1e200` = ordinary() * 1e200,
  `mixed units` = sweep(ordinary(), 2, 10^c(-6, 0, 3, 6), "*"),
  # Sixty-fourths near 1000 are exact in single precision, but their sums of squares are not.
  float32 = round(ordinary() * 64) / 64 + 1000,
  `large integers` = round(ordinary() * 1e9) + 4e9,
  `duplicate columns` = ordinary()[, c(1, 2, 3, 1)],
  `constant column` = cbind(noise(12, 2), 0.1),
  tied = with_spectrum(c(2, 1, 1, 1)),
  `nearly tied` = with_spectrum(c(2, 1 + 1e-9, 1, 0.5)),
  `one-hot` = diag(3)[rep(1:3, 4), ],
  wide = noise(6, 15),
  `wide, condition 1e10` = t(with_spectrum(10^seq(0, -10, length.out = 5), n = 12)),
  square = noise(5, 5),
  `two rows` = noise(2, 3),
  `one column` = noise(10, 1),

  `wide counts` = counts(4, 12),
  `two blocks` = blocks(2),
  `three blocks` = blocks(3),
  `tied counts` = diag(4) * 5 + 1,
  `repeated columns` = counts(10, 4)[, c(1:4, 1, 2)],
  `nearly independent` = outer(1:6, 1:4) * 1e8 + counts(6, 4),
  `rare column` = cbind(counts(10, 3) * 1e6, c(1, rep(0, 9))),
  `two by two` = matrix(c(9, 2, 3, 7), 2)
)

DATA <- normalizePath("../data")

table_named <- function(name) {
  set.seed(1)
  eval(TABLES[[name]])
}
