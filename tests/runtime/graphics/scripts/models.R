fit <- lm(mpg ~ wt + hp, data = mtcars)
plot(fit)
plot(fit, which = 4, id.n = 5)
plot(fit, 1, add.smooth = FALSE, id.n = 0, pch = 19)
plot(lm(Ozone ~ Wind, data = airquality), which = c(2, 5), ask = FALSE)
plot(aov(weight ~ group, data = PlantGrowth), which = 5)
plot(lm(len ~ supp + factor(dose), data = ToothGrowth), which = 5)
# One car has six carburettors and one has eight, so each has a leverage of 1.
plot(lm(mpg ~ wt + factor(carb), data = mtcars), which = 1:5)
