"""Compare with R, say why results differ, and record R's answers.

| Module | Job |
|---|---|
| `comparison` | `compare` and `assert_parity`. Start here. |
| `walk` | Descends two results, and hands each pair to `values` or to `fits`. |
| `values`, `fits` | The rules for plain values, and those for decompositions. |
| `tolerances` | How far two right answers may lie apart. |
| `diagnosis` | Names the cause of a difference. |
| `findings`, `output` | The report of one comparison; many as a table, JSON, XML or a page. |
| `cases`, `verification` | What ``pyside parity`` runs, and what ``--verify`` runs. |
| `scripts`, `hunt` | What ``pyside check`` runs, and its search for a disagreement. |
| `recording`, `plugin` | R's answers in files, and the pytest fixture that uses them. |
"""
