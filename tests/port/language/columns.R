library(magrittr)
d <- data.frame(height = c(1.5, 1.8, 1.6), weight = c(50, 80, 55), group = c("a", "b", "a"))
factor_of <- 2
weight <- "hidden by the column"
with(d, weight / height^factor_of)
with(d[1:2, ], { ratio <- weight / height; round(ratio) })
subset(d, weight > 52)
subset(d, group == "a", select = c(height, group))
subset(d, select = -group)
subset(d, select = height:weight)
transform(d, double = weight * factor_of)
within(d, { a <- height * 2; b <- a + 1 })
rm(weight)
attach(d)
d$height <- 0
height + weight
group <- "the script's own comes first"
group
detach(d)
aggregate(weight ~ group, data = d, FUN = mean)
xtabs(weight ~ group, d)
d$weight %>% sqrt %>% round(1)
d %>% .$weight %>% { . / sum(.) }
2 %>% round(pi, .)
head(iris, 2)
data(USArrests)
USArrests <- USArrests[1:2, ]
USArrests
MASS::caith
c(1, 1) %>% as.data.frame()
c(1, 1) %>% table()
# Before `$`, a name is the variable, unless a list may have an element of that name.
pupils <- data.frame(mark = c(1, 5, 7)); limits <- list(low = 2)
subset(pupils, pupils$mark > limits$low)
with(list(limits = list(low = 9)), limits$low)
within(data.frame(a = 1:2, b = 3:4), { z <- a + 1; a <- NULL })

# get() finds a column by a computed name.
doubled <- function(table, name) transform(table, twice = 2 * get(name))
doubled(data.frame(p = 1:2, q = c(0.5, 4)), "q")
for (name in c("p", "q")) print(with(data.frame(p = 1:2, q = 3:4), sum(get(name))))

# A model's subset is looked up in its data first, and then in the script.
cyl <- rep(c(4, 6), 16)
least <- 15
coef(lm(mpg ~ wt, mtcars, cyl > 4))
prcomp(~ mpg + wt, data = mtcars[-1, ], subset = cyl > 4 & mpg > least)$sdev
princomp(~ mpg + wt, mtcars, subset = -(1:3))$sdev
xtabs(~ gear + am, mtcars, subset = cyl > 4)
aggregate(mpg ~ am, mtcars, mean, subset = cyl > 4)
MASS::lda(am ~ mpg + wt, mtcars, subset = cyl > 4)$means
nrow(model.frame(mpg ~ wt, mtcars, subset = cyl > 4))
factanal(~ mpg + wt + hp + disp, 1, mtcars, subset = cyl > 4)$n.obs
