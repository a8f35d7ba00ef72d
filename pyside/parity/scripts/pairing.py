"""Which Python variable stands for which R variable."""

import keyword
import unicodedata
from collections.abc import Collection, Mapping


def spellings(r_name: str, chosen: Mapping[str, str]) -> list[str]:
    """Return the Python names that may stand for `r_name`, likeliest first."""
    if r_name in chosen:
        return [chosen[r_name]]
    # Python folds full-width letters in its identifiers.
    plain = unicodedata.normalize("NFKC", r_name).replace(".", "_")
    return [f"{plain}_"] if keyword.iskeyword(plain) else [plain, f"{plain}_"]


def pair_names(
    r_names: Collection[str], python_names: Collection[str], chosen: Mapping[str, str]
) -> dict[str, str]:
    """Pair each R name that has a partner. A guess never takes a name that is spoken for."""
    pairs = {}
    taken = {*chosen.values(), *r_names}
    for name in r_names:
        for spelling in spellings(name, chosen):
            free = name in chosen or spelling == name or spelling not in taken
            if free and spelling in python_names:
                pairs[name] = spelling
                taken.add(spelling)
                break
    return pairs
