"""Position in; verdict and winning line out.

>>> from freecell.rules import Rules, deal
>>> solve(deal(617)).verdict
<Verdict.WINNABLE: 'winnable'>
>>> rules = Rules(cells=0)
>>> solve(deal(617, rules), rules).verdict
<Verdict.UNWINNABLE: 'unwinnable'>
"""

from freecell.solver.answer import Answer, Cancel, Limit, Verdict
from freecell.solver.search import engine_name, solve

__all__ = ["Answer", "Cancel", "Limit", "Verdict", "engine_name", "solve"]
