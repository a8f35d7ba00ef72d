"""What the hypothesis tests share: the class ``htest``, and one- or two-sided inference."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RArray, RList
from pyside.runtime.base.arguments import as_arguments
from pyside.runtime.base.building import fields_of, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import print_
from pyside.runtime.stats.distributions.continuous import pchisq
from pyside.runtime.text.formatting import format_pval
from pyside.runtime.text.numbers import format_numbers, number_text
from pyside.runtime.text.settings import OPTIONS

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}
ALTERNATIVES = tuple(_RELATIONS)


def labelled(name: str, number: Any) -> Any:
    """Return one number with a name."""
    return vector(number, [name])


def data_name(arg_names: Sequence[str], count: int) -> str:
    """Return what R calls the data: the source text of the first `count` arguments."""
    return " and ".join((arg_names or ("x", "y"))[:count])


def p_value(below: Any, above: Any, alternative: str) -> Any:
    """Return the p-value, from the probabilities of the two tails."""
    both = np.minimum(2 * np.minimum(below, above), 1)
    return {"less": below, "greater": above}.get(alternative, both)


def chi_squared_fields(title: str, statistic: float, freedom: float) -> dict[str, Any]:
    """Return the first fields of a test whose statistic has a chi-squared distribution."""
    return {
        "statistic": labelled(title, statistic),
        "parameter": labelled("df", freedom),
        "p.value": pchisq(statistic, freedom, lower_tail=False),
    }


def interval(bound: Callable[[Array], Any], alternative: str, level: float) -> RArray:
    """Return the confidence interval; `bound` gives the limits that go with probabilities."""
    if not 0 <= level <= 1:
        raise PysideError(f"conf.level is {level}.", "Give a number between 0 and 1.")
    one_sided = {"less": [0, level], "greater": [1 - level, 1]}
    ends = one_sided.get(alternative, [(1 - level) / 2, (1 + level) / 2])
    return RArray(bound(np.array(ends)), {"conf.level": level})


@method("print", "htest")
def _print_test(x: RList, digits: int | None = None) -> None:
    digits, fields = int(digits or OPTIONS["digits"]), fields_of(x)
    facts = [
        f"{title} = {number_text(number, max(1, digits - 2))}"
        for name in ("statistic", "parameter")
        for title, number in as_arguments(fields.get(name))
    ]
    p = format_pval(fields["p.value"], max(1, digits - 3))
    facts.append(f"p-value {p}" if p.startswith("<") else f"p-value = {p}")
    print(f"\n\t{fields['method'].strip()}\n\ndata:  {fields['data.name']}\n{', '.join(facts)}")
    if "null.value" in fields:
        null, relation = fields["null.value"], _RELATIONS[fields["alternative"]]
        shown = number_text(doubles(null)[0], None)
        print(f"alternative hypothesis: true {null.index[0]} is {relation} {shown}")
    elif "alternative" in fields:
        print(f"alternative hypothesis: {fields['alternative']}")
    if "conf.int" in fields:
        level = number_text(100 * fields["conf.int"].attributes["conf.level"], None)
        limits = format_numbers(doubles(fields["conf.int"]), digits)
        print(f"{level} percent confidence interval:\n", *limits)
    if "estimate" in fields:
        print("sample estimates:")
        print_(fields["estimate"], digits=digits)
    print()
