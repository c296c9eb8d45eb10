from tests.solver.support import engine

__all__ = ["engine"]
