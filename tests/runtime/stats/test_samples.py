from tests.runtime.against_r import agrees_with_r

test_curves = agrees_with_r(
    """
    ecdf(vna)(v)
    ecdf(numeric(0))  # error
    approx(w, v, c(0, 3, 5))
    approx(i, v, n = 4, rule = 2)
    list(approx(w, v, c(0, 10), rule = 1:2), approx(w, v, c(0, 10), rule = 2:1))
    approx(1:3, 1:2, 2)  # error
    density(vna, na.rm = TRUE)
    density(v, bw = c(a = 1), from = 0, to = 1, n = 20)$y
    density(v, bw = 0)  # error
    """,
    rtol=1e-10,
    ignore=("call",),
)

test_time_series = agrees_with_r("""
    list(ts(v, c(2000, 2), frequency = 4), ts(dn, 2000), ts(1:3, 1, 7), ts(nv, end = 9))
    x <- ts(v, c(2000, 2), frequency = 4); list(start(x), end(x), time(x), frequency(x))
    ts(1:3, 5, 1)  # error
""")
