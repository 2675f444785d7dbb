"""The model as a planner gets it: journalled, budgeted, guarded, and fitted to its window."""

from planner.model.model import Model

__all__ = ["Model"]
