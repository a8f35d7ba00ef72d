"""Tables that fall apart into blocks with no row or column in common."""

from typing import Any

import numpy as np

from pyside.errors import warn
from pyside.linalg.arrays import Table
from pyside.linalg.blocks import add, fold_blocks
from pyside.methods.inputs import NumericTable
from pyside.methods.sources import Source

_BLOCKS_NAMED = 5
_LABELS_NAMED = 6


def note_blocks(source: Source) -> None:
    """Warn if the table is disconnected, naming the columns of each block."""
    from scipy.sparse.csgraph import connected_components

    count, block_of = connected_components(source.fold(_links, add), directed=False)
    if count == 1:
        return
    labels = source.head.column_labels
    named = [_listed(labels[block_of == block]) for block in range(min(count, _BLOCKS_NAMED))]
    axes = "axis only tells" if count == 2 else f"{count - 1} axes only tell"
    warn(
        f"The table falls into {count} blocks that share no row, with the columns "
        f"{'; '.join(named)}{'; ...' * (count > _BLOCKS_NAMED)}. The first {axes} the blocks "
        "apart, with correlation 1. Analyse each block by itself to see within it."
    )


def _links(table: NumericTable) -> Any:
    """Link each row's first marked column to its others."""
    from scipy.sparse import csr_array

    width = table.shape[1]

    def link(_: slice, block: Table) -> Any:
        marked = csr_array(block > 0)
        firsts = np.repeat(marked.indices[marked.indptr[:-1]], np.diff(marked.indptr))
        return csr_array((marked.data, (firsts, marked.indices)), shape=(width, width))

    return fold_blocks(table.without_origin().values, link)


def _listed(labels: Any) -> str:
    more = f" and {len(labels) - _LABELS_NAMED:,} more" if len(labels) > _LABELS_NAMED else ""
    return f"[{', '.join(map(str, labels[:_LABELS_NAMED]))}{more}]"
