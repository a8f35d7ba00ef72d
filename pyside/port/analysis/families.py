"""R's functions, grouped by what the analyses need to know of them."""

LOOPS = ("for", "while", "repeat")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# Their results have no labels.
SUMMARIES = ("sum", "prod", "mean", "sd", "min", "max", "length", "any", "all")
# Each cell of the result comes from the same cell of the operands, whatever its label.
CELL_BY_CELL = (*COMPARISONS, "(", "+", "-", "*", "/", "^", "!", "sqrt", "abs", "exp", "log")

_DISTRIBUTIONS = ("norm", "unif", "binom", "exp", "pois", "chisq", "t", "gamma", "beta", "lnorm")
RANDOM = (
    *("set.seed", "sample", "sample.int", "sample_n", "sample_frac", "slice_sample"),
    *("jitter", "kmeans", "mvrnorm", "rmvnorm"),
    *(f"r{name}" for name in _DISTRIBUTIONS),
)
# What these do outlasts the call, so it shows when and how often they run.
LASTING_EFFECTS = (*RANDOM, "<<-", "print", "cat", "writeLines")
EFFECTS = (*LASTING_EFFECTS, "stop", "warning", "message")
