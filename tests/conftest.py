import os

# The suite runs in parallel processes on small tables, where BLAS's threads only get in the way.
# The tests of threading set their own limits.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
