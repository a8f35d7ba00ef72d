logit <- glm(am ~ wt, binomial, mtcars)
logit
s <- summary(logit)
s
predict(logit, data.frame(wt = c(2, NA, 30)), type = "response")
kinds <- glm(Species ~ ., data = iris[51:150, ], family = binomial(link = "logit"))
coef(summary(kinds))
head(predict(kinds))
counts <- glm(breaks ~ wool * tension, family = "poisson", data = warpbreaks)
summary(counts)
predict(counts, warpbreaks[c(1, 50), ])
summary(glm(am ~ wt + I(2 * wt), binomial, mtcars))
gaps <- glm(Ozone ~ Wind, data = airquality)
gaps
(s <- summary(gaps))
origin <- glm(mpg > 20 ~ 0 + drat, family = binomial(), data = mtcars)
c(coef(origin), head(fitted(origin)))
normal <- glm(mpg ~ wt, gaussian, mtcars)
