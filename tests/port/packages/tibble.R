library(dplyr)
d <- tibble(a = c(1.5, -123.456, 1234.5, NA), b = c(0.000123, 0.1, 1, NaN), c = c("x", NA, "", " a b"),
            d = factor(c("u", NA, "v", "v")), e = c(1L, NA, 100000L, -2L), f = a > 0,
            g = c(1e-17, 1, 2, 3), `h i` = c(100.5, 10, 1e6, 99.99), j = c(1e15, -1.234e20, NA, 0))
d
glimpse(d)
d[0, ]
d[, 1]
d[3:4, c("a", "d")]
d[2, 2]
tail(d, 1)
d[[1]]
as.data.frame(d[1:3])
as.matrix(d[1:2])
cars <- as_tibble(mtcars, rownames = "model")
cars
cars %>% group_by(cyl, am) %>% print(n = 3)
print(cars[1:2, ], width = Inf)
glimpse(group_by(iris, Species))
as_tibble(cbind(mtcars, iris[1:32, ]))
as_tibble(state.x77)
as_tibble(prcomp(USArrests, scale. = TRUE)$x)
as_tibble(cor(longley))
as_tibble(table(sex = c("f", "m", "f")))
tibble(n = 1:2000, day = as.Date("2020-01-01"), 地域 = "北海道", y = 1 / n)
tibble(text = strrep("long words ", 9), x = 1:2, more = strrep("ab", 20))
tibble(a_very_long_name_of_a_first_column = 1, another_very_long_name_of_a_column = 2, third_long_name_of_a_column = 3)
as_tibble(as.data.frame(matrix(1:200, 2)))
starwars[1:11]
str(as_tibble(iris))
tibble(a = list(1:2000, iris, matrix(1:4, 2), NULL, list(b = 1)))

# rbind() gives the class of its first table.
short <- tibble(a = c(1, 2), b = c(3, 4))
rbind(short, colMeans(short))
class(rbind(c(5, 6), short, short[2, ]))
class(rbind(data.frame(a = 0, b = 0), short))
rownames(rbind(short, last = short))
attr(rbind(na.omit(data.frame(a = c(1, NA, 3))), 4), "na.action")
tibble::add_column(short, c = 1, d = c + 1)
tibble::add_column(USArrests[1:2, ], id = 1:2, .before = "Assault")
tibble::add_column(USArrests[1:2, ], data.frame(p = 1:2, q = 3), .after = 3)
