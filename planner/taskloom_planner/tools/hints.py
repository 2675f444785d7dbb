"""A function's annotations: what their names stand for, and their form for pydantic."""

import ast
import inspect
import operator
import sys
import types
import typing
from collections import ChainMap
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Annotated, Any, ForwardRef, Generic, Literal, Union, get_args, get_origin

import typing_extensions
from pydantic import Field
from typing_extensions import Doc, get_type_hints

from taskloom_planner.tools.context import ToolContext

_UNIONS = (Union, types.UnionType)
_TYPED_DICT_PARTS = (
    "__module__", "__qualname__", "__doc__", "__total__", "__required_keys__", "__optional_keys__",
    "__pydantic_config__",
)  # fmt: skip


class Names:
    """What the names in a function's annotations stand for, where it was defined."""

    def __init__(self, function: object) -> None:
        module = sys.modules.get(getattr(function, "__module__", ""))
        self._globals = getattr(function, "__globals__", None) or getattr(module, "__dict__", {})
        self._locals = {it.__name__: it for it in getattr(function, "__type_params__", ())}
        self._locals |= ChainMap(*_enclosing(function, self._globals))

    def of_class(self, kind: type) -> "Names":
        """Those of a class that the function's annotations name."""
        names = Names(kind)
        names._locals = {**self._locals, **names._locals, kind.__name__: kind}
        return names

    def hint(self, annotation: object) -> Any:
        """Raises `NameError` and whatever else the annotation does."""
        if annotation is inspect.Parameter.empty:
            return Any
        holder = types.SimpleNamespace(__annotations__={"it": annotation})
        return self.hints(holder)["it"]

    def hints(self, holder: object) -> dict[str, Any]:
        while True:
            try:
                return get_type_hints(holder, self._globals, self._locals, include_extras=True)
            except NameError as error:
                if not error.name or error.name in self._locals:
                    raise
                self._locals[error.name] = self._import_for_checkers(error)

    def is_context(self, annotation: object) -> bool:
        """Its `T` is not evaluated, since only a type checker needs it."""
        if isinstance(annotation, ForwardRef):
            annotation = annotation.__forward_arg__
        if isinstance(annotation, str):
            with suppress(Exception):
                return self._names_context(ast.parse(annotation, mode="eval").body)
            return False
        origin: Any = get_origin(annotation) or annotation
        if origin is Annotated:
            return self.is_context(get_args(annotation)[0])
        if origin in _UNIONS:
            return any(map(self.is_context, get_args(annotation)))
        if _is_alias(origin):
            with suppress(NameError):
                return self.is_context(origin.__value__)
        return inspect.isclass(origin) and issubclass(origin, ToolContext)

    def _names_context(self, node: ast.expr) -> bool:
        match node:
            case ast.Constant(str(text)):
                return self.is_context(text)
            case ast.BinOp(left, _, right):
                return self._names_context(left) or self._names_context(right)
            case ast.Subscript(head, inner):
                if self.hint(ast.unparse(head)) not in (Annotated, typing.Optional, Union):
                    return self._names_context(head)
                parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                return self._names_context(parts[0])
        try:
            return self.is_context(self.hint(ast.unparse(node)))
        except NameError:  # With no source to read, as in a notebook.
            return ast.unparse(node).rpartition(".")[2] == ToolContext.__name__

    def _import_for_checkers(self, missing: NameError) -> object:
        """Run the one import under `if TYPE_CHECKING:` that gives the name."""
        for statement in _statements_for_checkers(self._globals, missing.name or ""):
            scope = {**self._globals, **self._locals}
            try:
                exec(compile(ast.Module([statement], []), "<annotation>", "exec"), scope)
            except Exception as error:
                raise NameError(f"importing {missing.name!r} failed with {error}") from error
            return scope[missing.name]
        raise missing


def _enclosing(function: object, module: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The names of the classes and the running functions that it is defined in."""
    scope = getattr(function, "__qualname__", "").rpartition(".")[0]
    frame = inspect.currentframe() if scope else None
    while frame := frame and frame.f_back:
        if frame.f_globals is module and f"{scope}.".startswith(f"{frame.f_code.co_qualname}."):
            # Only types: other values must not be kept alive, or hide a type of their name.
            yield {name: it for name, it in frame.f_locals.items() if _may_be_type(it)}
    if inspect.isclass(owner := module.get(scope)):
        yield {name: it for name, it in vars(owner).items() if _may_be_type(it)}


def _may_be_type(value: object) -> bool:
    kind = type(value)
    is_built_in = issubclass(kind, type | types.ModuleType | types.GenericAlias | types.UnionType)
    return is_built_in or kind.__module__ in ("typing", "typing_extensions")


def _statements_for_checkers(module: dict[str, Any], name: str) -> Iterator[ast.stmt]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module["__name__"]]))
    except (KeyError, OSError, SyntaxError, TypeError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            for statement in node.body:
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    statement.names = [it for it in statement.names if _bound_by(it) == name]
                    if statement.names:
                        yield statement


def _bound_by(imported: ast.alias) -> str:
    return imported.asname or imported.name.partition(".")[0]


def _is_alias(hint: object) -> bool:
    """Whether it was made by a `type` statement."""
    return type(hint).__name__ == "TypeAliasType"


class ForPydantic:
    """Rewrites the parts of a hint that pydantic would ignore or refuse.

    Those are text in `Annotated`, which becomes a description, and `typing.TypedDict` before
    Python 3.12.
    """

    def __init__(self, names: Names) -> None:
        self._names = names
        self._copies: dict[object, Any] = {}

    def __call__(self, hint: Any) -> Any:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            inner, *marks = arguments
            texts = [it.documentation if isinstance(it, Doc) else it for it in marks]
            texts = [text for text in texts if isinstance(text, str)]
            # First, so that the user's own `Field` wins.
            described = [Field(description=texts[-1])] if texts else []
            return Annotated[self(inner), *described, *marks]
        if origin is None:
            return self._named(hint)
        if origin is Literal or not arguments:
            return hint
        rewritten = tuple(map(self, arguments))
        generic = self._named(origin) if typing.is_typeddict(origin) else origin
        if generic is origin and all(map(operator.is_, rewritten, arguments)):
            return hint
        if origin in _UNIONS:
            return reduce(lambda left, right: Union[left, right], rewritten)  # noqa: UP007
        return generic[rewritten if len(rewritten) > 1 else rewritten[0]]

    def _named(self, hint: Any) -> Any:
        if _is_alias(hint) and hint not in self._copies and not hint.__type_params__:
            self._copies[hint] = hint  # Where it refers to itself.
            if get_origin(hint.__value__) is Annotated or typing.is_typeddict(hint.__value__):
                self._copies[hint] = self(hint.__value__)
        elif typing_extensions.is_typeddict(hint) and hint not in self._copies:
            self._copy_typed_dict(hint)
        is_known = (_is_alias(hint) or inspect.isclass(hint)) and hint in self._copies
        return self._copies[hint] if is_known else hint

    def _copy_typed_dict(self, original: Any) -> None:
        if sys.version_info >= (3, 12) or not typing.is_typeddict(original):
            return
        variables = getattr(original, "__parameters__", ())
        bases = (typing_extensions.TypedDict, *([Generic[*variables]] if variables else []))  # type: ignore[index]
        copy: Any = types.new_class(original.__name__, bases)
        self._copies[original] = copy  # Before its fields, which may refer to it.
        for name in _TYPED_DICT_PARTS:
            if hasattr(original, name):
                setattr(copy, name, getattr(original, name))
        hints = self._names.of_class(original).hints(original)
        copy.__annotations__ = {name: self(hint) for name, hint in hints.items()}
