library(ggplot2)
d <- data.frame(x = c(1, 3, 2, 5, 4, 6), y = c(2, 4, 3, 8, 5, 1), g = c("u", "v"), h = c("p", "p", "q"))
invisible(theme_set(theme_gray()))
ggplot(d, aes(x, y, colour = g, shape = g)) + geom_point() + facet_grid(g ~ h) + scale_x_reverse() +
  scale_colour_brewer(palette = "Set1") + scale_shape_manual(values = c(v = 1, u = 17)) + theme_classic() +
  theme(axis.line = element_line(linewidth = 1), panel.background = element_rect(fill = "white"),
        axis.title = element_text(size = rel(1.5)))
ggplot(d, aes(x, y)) + geom_step() + geom_path(aes(group = g)) + geom_polygon(aes(group = h)) +
  geom_errorbar(aes(ymin = y / 2, ymax = y + 1), width = 0.2) + geom_label(aes(label = g)) + scale_y_log10()
ggplot(d, aes(h, y, fill = g)) + geom_col(position = position_dodge(0.5)) + scale_x_discrete(limits = c("q", "p"))
matplot(1:3, cbind(1:3, c(2, NA, 5)), type = "l"); matpoints(d[1:2]); lines(y ~ x, d)
