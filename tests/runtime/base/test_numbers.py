from tests.runtime.against_r import agrees_with_r

test_maths = agrees_with_r("""
    sqrt(v)
    sqrt(nm)
    sqrt(dn)
    sqrt(4L)
    exp(vna)
    log(w)
    log(0)
    log(nm, 2)
    log(w, base = 3)
    log(dn)
    log2(w) + log10(w) + log1p(w) + expm1(v)
    abs(ina - 3L)
    abs(nv)
    abs(-2)
    sign(v)
    sin(v) + cos(v) + tan(v) + atan(v) + sinh(v) + cosh(v) + tanh(v) + asinh(v)
    c(asin(v), acos(v), atanh(v), acosh(w))
    atan2(v, w)
    c(floor(v), ceiling(v), trunc(v))
    c(gamma(w), lgamma(w), digamma(w), beta(w, 2))
    factorial(0:10)
    choose(i, 2)
    choose(w, 3)
    c(Re(1+2i), Im(1+2i), Mod(3+4i))
    Conj(1+2i)
    cumsum(nv)
    cumsum(ina)
    cumsum(b)
    cumsum(m)
    cumsum(dn)
    cumsum(table(f))
    cumprod(i)
    cummax(vna)
    cummin(i)
    diff(nv)
    diff(i, 2)
    diff(nm, differences = 2)
    diff(1)
    sqrt(s)  # error
    log(d)  # error
    round(f)  # error
""")

test_summaries = agrees_with_r("""
    sum(v)
    sum(i, b)
    sum(ina)
    sum(vna, na.rm = TRUE)
    sum(dn)
    sum(NULL)
    sum(tab)
    prod(i, w)
    max(v, w)
    max(1, 2)
    max(1, NA_real_)
    min(ina, na.rm = TRUE)
    max(vna)
    max(s)
    min(dn)
    max(b)
    max(numeric(0))
    max(ordered(f))
    range(nm)
    range(c(vna, Inf), finite = TRUE)
    range(ul)
    range(i, 20L)
    c(any(bna), all(bna), any(NA, FALSE), all(NULL), all(bna, na.rm = TRUE))
    pmax(nm, 5)
    pmin(nv, vna, na.rm = TRUE)
    pmax(0L, ina)
    mean(v)
    mean(b)
    mean(nm)
    mean(vna, na.rm = TRUE)
    mean(w, trim = 0.2)
    mean(dn)
    mean(numeric(0))
    weighted.mean(vna, w, na.rm = TRUE)
    sd(v)
    sd(m)
    sd(ina, na.rm = TRUE)
    sd(1)
    sd(v + 1e6)
    median(v)
    median(i)
    median(vna)
    median(vna, na.rm = TRUE)
    mad(v)
    IQR(w)
    fivenum(vna)
    quantile(v)
    quantile(vna, c(0.025, 1 / 3), na.rm = TRUE)
    sapply(1:9, function(k) quantile(v, 0:12 / 12, type = k))
    sum(s)  # error
    sum(d)  # error
    max(f)  # error
    quantile(vna)  # error
    sd(dn)  # error
""")

test_rounding_to_the_last_bit = agrees_with_r(
    """
    sapply(-2:8, function(k) round(halves, k))
    sapply(c(0:17, 300, 400), function(k) round(spread, k))
    sapply(1:12, function(k) signif(c(halves, spread), k))
    round(c(0.15, 0.25, 2.5, -0.5, 2.675, NA, Inf), 1:7 %% 3)
    round(dn, 2)
    c(round(c(pi, NA), Inf), signif(pi, Inf), round(pi, NA))
    round(prop.table(tab), digits = 3)
    round(i * 7L, -1)
    zapsmall(c(v, 1e-12))
    cumsum(w / sum(w))
    cumsum(sin(1:20000))
    cummax(c(1:9000, NA, 1:9000))
    c(sum(spread), mean(halves))
    """,
    setup="""
    halves <- (sample(-99999:99999, 500) + 0.5) / 10^sample(0:6, 500, replace = TRUE)
    spread <- c(0, rnorm(500) * 10^sample(-8:8, 500, replace = TRUE))
    """,
    rtol=0,
)

test_results_that_are_exact_in_r = agrees_with_r(
    """
    apply(matrix(0.1, 7, 2), 2, sd)
    apply(matrix(0.1, 7000, 2), 2, sd)
    sd(rep(0.1, 5000))
    mean(rep(0.1, 5000))
    c(mean(c(1, Inf)), apply(cbind(c(1, -Inf), 1:2), 2, mean))
    rowSums(marks)
    rank(rowMeans(marks))
    apply(marks, 1, sum)
    list(rowsum(marks, marks[, 1]), weighted.mean(marks[, 1], marks[, 2]))
    c(xtabs(X1 ~ X2, data.frame(marks)))
    sapply(c(v * 100, 0.15, 0.25, 2.675, -0.001), round, 2L)
    1 / round(-0.001, 2L)
    """,
    setup="marks <- matrix(round(runif(7000), 1), 700)",
    rtol=0,
)

test_quantiles_at_a_step = agrees_with_r("""
    quantile(1:100, 1:99 / 100, type = 1)
    quantile(1:100, 1:99 / 100, type = 2)
    quantile(1:100, 1:99 / 100 + 0.005, type = 3)
    quantile(v, 0:200 / 200)
    quantile(days, 0.5, type = 1)
    fivenum(nv)
""")

test_complex_numbers = agrees_with_r("""
    prod(c(1+1i, 2))
    sort(c(2+1i, 2-1i, 1))
    match(1+1i, c(1, 1+1i))
    all.equal(1i, 2i)
    as.logical(1i)
""")

test_rounding_noise_is_r_s = agrees_with_r(
    """
    colMeans(centred)
    rowSums(centred)
    apply(centred, 2, mean)
    apply(centred * 3.3, 2, sd)
    c(sum(centred), mean(centred), sd(centred))
    """,
    setup="centred <- scale(matrix(rnorm(1500), 150))[, ]",
    rtol=0,
)
