"""Long-term memory that is searched by meaning. ChromaDB is loaded only when it is used."""

from taskloom_planner.memory.vector.settings import VectorMemory

__all__ = ["VectorMemory"]
