library(ggplot2)
library(ggrepel)
fit <- prcomp(iris[1:4], scale. = TRUE)
scores <- data.frame(fit$x, kind = iris$Species, size = ifelse(iris$Sepal.Width > 3, "wide", "Narrow"))
loads <- data.frame(fit$rotation, name = rownames(fit$rotation))
p <- ggplot(scores, aes(PC1, PC2, colour = kind)) + geom_point(size = 2, pch = 17) + theme_bw()
p + stat_ellipse() + geom_hline(yintercept = 0, lty = 2) + geom_vline(xintercept = c(-1, 1)) +
  geom_segment(data = loads, aes(x = 0, y = 0, xend = PC1 * 3, yend = PC2 * 3), colour = "grey30",
               arrow = arrow(length = unit(0.2, "cm"))) +
  geom_text_repel(data = loads, aes(PC1 * 3, PC2 * 3, label = name), inherit.aes = FALSE) +
  scale_colour_manual("Kind", values = c("tomato3", "steelblue4", "#00AA00")) +
  labs(title = "Iris $1", x = "First") + guides(colour = guide_legend(override.aes = list(size = 3))) +
  theme(legend.position = "bottom", plot.title = element_text(hjust = 0.5, face = "bold"))
print(p + facet_wrap(~ size) + xlim(-2, 2) + geom_smooth(method = "lm") + geom_abline(slope = 2))
ggplot(cars, aes(x = speed, y = log(dist))) + geom_smooth() + scale_x_log10() +
  annotate("text", x = 10, y = 2, label = "made up")
ggplot() + geom_line(aes(x = 4:1, y = fit$sdev^2)) +
  geom_text(aes(x = 4:1, y = fit$sdev^2, label = round(fit$sdev, 2)), vjust = -1, nudge_y = 0.1)
ggplot(scores, aes(size, fill = kind)) + geom_bar() + scale_fill_brewer(palette = "Set2")
ggplot(loads, aes(reorder(name, PC1), PC1)) + geom_col(width = 0.5) + coord_flip()
ggplot(scores, aes(size, fill = kind)) + geom_bar(position = "dodge") + theme_minimal()
ggplot(scores, aes(kind, PC2)) + geom_boxplot()
ggplot(scores, aes(PC1)) + geom_histogram()
ggplot(scores, aes(PC1, after_stat(density))) + geom_histogram(binwidth = 0.5)
ggplot(as.data.frame(as.table(cor(iris[1:4]))), aes(Var1, Var2, fill = Freq)) + geom_tile() +
  scale_fill_gradient2(low = "blue", high = "red")
ggsave("tiles.png", width = 10, height = 8, units = "cm", dpi = 50)
sideways <- ggplot(loads, aes(PC2, name, fill = PC2 > -0.3)) + geom_col() + xlab(expression(PC[2]))
gridExtra::grid.arrange(sideways, ggplot(scores, aes(PC1, fill = size)) + geom_density(), ncol = 2,
                        top = "Made up", widths = c(1, 2))
qplot(1:4, fit$sdev, geom = c("point", "line"), colour = I("red"), main = "Scree")
ggplot(cars, aes(speed, colour = dist)) + stat_function(fun = dnorm, args = list(mean = 15, sd = 5))
ggplot() + geom_function(fun = sqrt, xlim = c(1, 4), n = 5)
ggplot(cars, aes(speed, dist)) + geom_ribbon(aes(ymin = dist - 5, ymax = dist + 5)) + geom_rug()
ggplot(cars, aes(speed, dist)) + geom_point() + lims(x = c(5, 20)) + expand_limits(y = -10)
for (each in list(ggplot(cars, aes(speed, dist)) + geom_point())) plot(each)
ggplot(scores[c(1:3, 51:60), ], aes(PC1, PC2, colour = kind)) + stat_ellipse(type = "norm", level = 0.5, segments = 9)
ggplot(faithful, aes(eruptions, waiting)) + geom_density2d(colour = "grey") + geom_vline(xintercept = 6)
ggplot(iris, aes(Sepal.Length, Sepal.Width, colour = Species)) +
  geom_density_2d(n = 30, adjust = c(1, 2)) + facet_wrap(~Species)

set.seed(3)
jittered <- ggplot(mtcars, aes(factor(cyl), hp)) + geom_jitter()
jittered + geom_point(position = position_jitter(0.1, 0, seed = 2)) + facet_wrap(~am)
plain <- ggplot(mtcars, aes(cyl, gear))
plain + geom_point(position = "jitter")
runif(1)
seeded <- plain + geom_point(position = position_jitter(seed = 1))
ggpubr::ggarrange(seeded, plain + geom_line(), labels = "AUTO", common.legend = TRUE)
cowplot::plot_grid(plotlist = list(seeded, seeded), ncol = 1, rel_heights = c(1, 2))
