"""R source to Python source, and the proof that they agree.

A script passes through these, and imports run from the last to the first:

``reading``
    R's parser gives the tree. R also says what its packages offer.
``analysis``
    What the tree shows without running it: which names are set where, and `Kind`, the facts
    that hold for a value whatever the data.
``writing``
    `Code`, a Python expression with its kind; names, comments and the finished file.
``engine``
    The `Translator` walks the tree, and hands each call to a rule or else to the runtime.
``rules``
    One file for each family of R functions. Most additions go here.
``translate``
    Runs all of these over one script, and gives a `results.Translation`.
``proof``
    Runs the script beside its port.
``pipeline``, ``folders``, ``report``
    Translate, write and prove one script or many, and say what became of them.
"""
