library(MASS) # for caith
# Made-up correlations.
r <- matrix(c(1, 0.505, 0.569, 0.602, 0.621,
              0.505, 1, 0.422, 0.467, 0.482,
              0.569, 0.422, 1, 0.826, 0.777,
              0.602, 0.467, 0.826, 1, 0.774,
              0.621, 0.482, 0.777, 0.774, 1), ncol = 5, byrow = TRUE)
e <- eigen(r,              # five tests
           symmetric = TRUE) # saves a check
round(e$values[c(1:2)], 2) # 固有値のうち、最初の二つだけを小数第二位まで丸めて表示する
people <- as.data.frame(caith)
subset(people, people$fair > 300)
half <- tryCatch({
  n <- nrow(people)
  n / 2
}, error = function(e) {
  cat("no table\n")
  NA
})
