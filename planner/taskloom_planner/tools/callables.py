"""What a callable is, through the partials, methods, objects and decorators around its function."""

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass, replace
from functools import partial
from inspect import Parameter
from typing import Any

from typing_extensions import Format

_EMPTY = Parameter.empty
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)

_UNEVALUATED: dict[str, Any] = {}
if sys.version_info >= (3, 14):
    _UNEVALUATED["annotation_format"] = Format.FORWARDREF


@dataclass(frozen=True)
class Outline:
    """Annotations are as they were written, so they may be text."""

    name: str
    doc: str
    parameters: tuple[Parameter, ...]
    """Those that are still to be given."""
    returns: object
    function: object
    """The one that has the annotations."""
    is_async: bool = False

    def without_first(self, count: int = 1) -> "Outline":
        given = [p for p in self.parameters[:count] if p.kind in _POSITIONAL]
        return replace(self, parameters=self.parameters[len(given) :])


def outline(function: Any) -> Outline:
    """Raises `TypeError` or `ValueError` if it has no signature."""
    if isinstance(function, partial):
        return _of_partial(function)
    if inspect.ismethod(function):
        return outline(function.__func__).without_first()
    if isinstance(function, staticmethod | classmethod):
        return outline(function.__func__)
    own = _own(function)
    if isinstance(stated := getattr(function, "__signature__", None), inspect.Signature):
        inner = outline(function.__wrapped__) if hasattr(function, "__wrapped__") else own
        hints = getattr(function, "__annotations__", {})
        named = [p.replace(annotation=hints.get(p.name, p.annotation)) for p in _listed(stated)]
        return replace(own, parameters=tuple(named), function=inner.function)
    return _of_wrapper(own, function) if hasattr(function, "__wrapped__") else own


def names_taken_by(function: object) -> set[str]:
    return {parameter.name for parameter in outline(function).parameters}


def is_unbound_method(function: object) -> bool:
    """Whether it is being defined in a class, and waits for its `self` or `cls`."""
    if isinstance(function, classmethod):
        return True
    if isinstance(function, staticmethod) or inspect.ismethod(function):
        return False
    scope = getattr(function, "__qualname__", "").rpartition(".")[0]
    if not scope or scope.endswith("<locals>"):
        return False
    first = outline(function).parameters[:1]
    return any(p.name == "self" or (p.name == "cls" and p.annotation is _EMPTY) for p in first)


def _of_partial(function: partial[object]) -> Outline:
    inner = outline(function.func).without_first(len(function.args))
    known = {p.name for p in inner.parameters}
    if all(p.kind is not p.VAR_KEYWORD for p in inner.parameters) and (
        unknown := function.keywords.keys() - known
    ):
        raise TypeError(f"its `partial` binds `{min(unknown)}`, which the function does not take")
    return replace(
        inner,
        name=vars(function).get("__name__", inner.name),
        doc=inspect.cleandoc(vars(function).get("__doc__") or inner.doc),
        parameters=tuple(p for p in inner.parameters if p.name not in function.keywords),
    )


def _own(function: Any) -> Outline:
    """Of the callable itself, whatever it says that it wraps."""
    if not (inspect.isroutine(function) or inspect.isclass(function)) and (
        inspect.isfunction(call := type(function).__call__)
    ):
        return _of_object(function, outline(call).without_first())
    try:
        signature = inspect.signature(function, follow_wrapped=False, **_UNEVALUATED)
    except ValueError:
        if not hasattr(function, "__wrapped__"):
            raise
        signature = inspect.signature(lambda *args, **kwargs: None)  # As `lru_cache` is, in C.
    return Outline(
        getattr(function, "__name__", ""),
        inspect.getdoc(function) or "",
        _listed(signature),
        signature.return_annotation,
        function,
        inspect.iscoroutinefunction(function),
    )


def _of_object(instance: Callable[..., object], call: Outline) -> Outline:
    kind = type(instance)
    about = inspect.cleandoc(instance.__doc__ or "")
    if is_dataclass(kind) and about.startswith(f"{kind.__name__}("):
        about = ""  # Made up by `dataclass`.
    doing = inspect.cleandoc(kind.__call__.__doc__ or "")
    name = getattr(instance, "__name__", kind.__name__)
    return replace(call, name=name, doc="\n\n".join(filter(None, (about, doing))))


def _of_wrapper(own: Outline, wrapper: Any) -> Outline:
    inner = outline(wrapper.__wrapped__)
    kinds = {p.kind for p in own.parameters}
    if kinds.isdisjoint(_VARIADIC):
        parameters = [*_named_by_wrapper(own, inner)]
    elif Parameter.VAR_KEYWORD in kinds:
        parameters = [*inner.parameters]
    else:
        parameters = [
            p.replace(kind=p.POSITIONAL_ONLY) if p.kind in _POSITIONAL else p
            for p in inner.parameters
        ]
    if "ctx" not in (p.name for p in parameters):  # A decorator may want it for itself.
        parameters += (p for p in own.parameters if p.name == "ctx")
    is_function = inspect.isfunction(wrapper)
    doc = own.doc if is_function else getattr(wrapper, "__dict__", {}).get("__doc__")
    if doc in (partial.__doc__, inspect.getdoc(partial)):  # `wraps` has copied it from one.
        doc = None
    return replace(
        inner,
        name=getattr(wrapper, "__name__", inner.name),
        doc=inspect.cleandoc(doc or "") or inner.doc,
        parameters=tuple(parameters),
        returns=own.returns if is_function and own.returns is not _EMPTY else inner.returns,
        is_async=own.is_async,
    )


def _named_by_wrapper(own: Outline, inner: Outline) -> Iterator[Parameter]:
    """A wrapper that names what it takes may take less than the function does, or more."""
    declared = {p.name: p for p in inner.parameters}
    for p in own.parameters:
        if same := declared.get(p.name):
            # The function's default may be a `Field`, with bounds that must hold.
            default = p.default if same.default is _EMPTY else same.default
            yield same.replace(kind=p.kind, default=default)
        elif p.default is _EMPTY or p.kind is p.POSITIONAL_ONLY:
            yield p  # Any other is the decorator's own setting.


def _listed(signature: inspect.Signature) -> tuple[Parameter, ...]:
    return tuple(signature.parameters.values())
