# R's side of the parity cases for princomp, FactoMineR, MASS::mca, ca and psych.
# Each function takes the arguments of its Python counterpart and returns the fields that it has.

from_package <- function(name, package) {
  get(data(list = name, package = package, envir = environment()))
}

conventions_table <- function(name) {
  switch(name,
    decathlon = , children = , poison = from_package(name, "FactoMineR"),
    "wide decathlon" = from_package("decathlon", "FactoMineR")[1:6, 1:10],
    smoke = from_package(name, "ca"),
    wg93 = from_package(name, "ca")[1:60, ],
    farms = , caith = from_package(name, "MASS"),
    "farms with gaps" = within(MASS::farms, Use[c(2, 11)] <- NA),
    airquality = airquality[1:40, 1:4],
    "ability covariances" = ability.cov$cov,
    get(name, "package:datasets")
  )
}

numbered <- function(names, labels) if (!is.null(names)) match(names, labels)

princomp_fit <- function(x, ...) princomp(x, ...)

princomp_of_covariances <- function(x, ...) princomp(covmat = x, ...)

without_call <- function(fit) fit[names(fit) != "call"]

factominer_pca <- function(x, scale_unit = TRUE, ncp = 5, ind_sup = NULL, quanti_sup = NULL,
                           quali_sup = NULL, row_w = NULL, col_w = NULL) {
  fit <- FactoMineR::PCA(x,
    scale.unit = scale_unit, ncp = ncp, ind.sup = numbered(ind_sup, rownames(x)),
    quanti.sup = numbered(quanti_sup, names(x)), quali.sup = numbered(quali_sup, names(x)),
    row.w = row_w, col.w = col_w, graph = FALSE
  )
  c(without_call(fit), fit$call[c("centre", "ecart.type")])
}

factominer_ca <- function(x, ncp = 5, row_sup = NULL, col_sup = NULL, quanti_sup = NULL,
                          row_w = NULL) {
  fit <- FactoMineR::CA(x,
    ncp = ncp, row.sup = numbered(row_sup, rownames(x)), col.sup = numbered(col_sup, names(x)),
    quanti.sup = numbered(quanti_sup, names(x)), row.w = row_w, graph = FALSE
  )
  c(without_call(fit), fit$call[c("marge.row", "marge.col")])
}

factominer_mca <- function(x, ncp = 5, ind_sup = NULL, quanti_sup = NULL, quali_sup = NULL,
                           row_w = NULL, method = "Indicator") {
  fit <- FactoMineR::MCA(x,
    ncp = ncp, ind.sup = numbered(ind_sup, rownames(x)),
    quanti.sup = numbered(quanti_sup, names(x)), quali.sup = numbered(quali_sup, names(x)),
    row.w = row_w, method = method, graph = FALSE
  )
  c(without_call(fit), fit$call[c("marge.row", "marge.col")])
}

mass_mca <- function(x, ...) without_call(unclass(MASS::mca(x, ...)))

ca_fit <- function(x, nd = NA, suprow = NULL, supcol = NULL) {
  or_na <- function(numbers) if (is.null(numbers)) NA else numbers
  fit <- ca::ca(x,
    nd = nd, suprow = or_na(numbered(suprow, rownames(x))),
    supcol = or_na(numbered(supcol, names(x)))
  )
  fit[c("sv", outer(c("row", "col"), c("mass", "dist", "inertia", "coord"), paste0))]
}

# mjca has no rule for signs, so both sides make the first category positive.
mjca_fit <- function(x, lambda_ = "adjusted", supcol = NULL) {
  fit <- ca::mjca(x, lambda = lambda_, supcol = if (is.null(supcol)) NA else match(supcol, names(x)))
  signed <- c("rowcoord", "rowpcoord", "colcoord", "colpcoord")
  fit[signed] <- lapply(fit[signed], sweep, 2, sign(fit$colcoord[1, ]), "*")
  unsigned <- c("sv", "inertia.t", "colmass", "coldist", "colinertia", "colctr", "colcor")
  c(fit[c(signed, unsigned, "subinertia")], list(burt = fit$Burt))
}

principal_fit <- function(x, ...) {
  fit <- psych::principal(x, ...)
  c(
    fit[c("values", "communality", "uniquenesses", "complexity", "weights")],
    list(loadings = unclass(fit$loadings), structure = unclass(fit$Structure), scores = fit$scores)
  )
}
