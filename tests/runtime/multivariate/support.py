"""Tables of cases for the decompositions, whose results hold no R source and print no call."""

from tests.runtime.against_r import agrees_with_r

# R's printing without its echo of the call, which a port does not have.
_WITHOUT_CALLS = r"""
without_call <- function(generic) function(...) {
  lines <- utils::capture.output(result <- withVisible(generic(...)))
  starts <- grep("Call:", lines)
  if (length(starts)) {
    ends <- grep("\\) *$", lines)
    lines <- lines[-(starts[1]:ends[ends >= starts[1]][1])]
  }
  writeLines(lines)
  if (result$visible) result$value else invisible(result$value)
}
print <- without_call(base::print)
summary <- without_call(base::summary)
"""
# A model's echo has a blank line before it, which goes too.
MODEL_WITHOUT_CALL = """
print <- function(x, ...) {
  lines <- capture.output(base::print(x, ...))
  writeLines(if (lines[2] == "Call:") lines[-(1:3)] else lines)
}
"""


def same_values(table, setup="", seeds=(1, 2), ignore=()):
    """Return a test that each line's value is R's, signs included."""
    return agrees_with_r(table, setup, seeds=seeds, rtol=1e-9, ignore=("omitted", *ignore))


def same_output(table, setup="", seeds=(1,)):
    """Return a test that each line prints what R prints."""
    return agrees_with_r(table, setup + _WITHOUT_CALLS, seeds=seeds, printed=True)
