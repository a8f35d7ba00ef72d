"""Generated input gives the right table or a clear error."""

import random

import numpy as np
import pandas as pd
import pytest

from pyside import PysideError
from pyside.tables.reading import read_marks, read_numbers, read_table

SCRAPS = [*'",;\t\n\r ○×#-', "", "NA", "1e999", "1,5", "合計", "Total", "5 kg", "\n\n", "id", "0"]
SAMPLES = ["id,g,a,b\np,u,1.5,2\nq,v,3,4\nr,u,5,9\n", ",a,b\np,○,\nq,,○\n", "p,i\nu,a\nu,b\nv,a\n"]


@pytest.mark.filterwarnings("ignore::pyside.errors.PysideWarning")
@pytest.mark.parametrize("read", [read_table, read_numbers, read_marks])
def test_damaged_text_is_read_or_refused(saved, read):
    chance = random.Random(0)
    for _ in range(200):
        text = chance.choice(SAMPLES)
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(SCRAPS) + text[at + chance.choice([0, 1, 6]) :]
        unforeseen = None
        try:
            read(saved(text))
        except PysideError as error:
            unforeseen = error.__cause__
        assert unforeseen is None, text


def test_generated_tables_come_back_exactly(saved):
    chance = np.random.default_rng(0)
    for _ in range(100):
        rows, columns = chance.integers(2, 9, 2)
        values = chance.normal(size=(rows, columns)) * 10.0 ** chance.integers(-8, 9, columns)
        labels = [f"a{chance.choice(SCRAPS[:5])}b{i}" for i in range(rows)]
        table = pd.DataFrame(values, labels, [f"v {j}" for j in range(columns)])
        sep, decimal = [",.", ";,", ";.", "\t.", "\t,"][chance.integers(5)]
        text = table.to_csv(sep=sep, decimal=decimal)
        pd.testing.assert_frame_equal(read_numbers(saved(text)).table, table, check_exact=True)
