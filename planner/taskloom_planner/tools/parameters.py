"""A function's parameters as one pydantic model, and back."""

from collections.abc import Mapping, Sequence
from inspect import Parameter
from typing import Annotated, Any, NotRequired, Required, Unpack, get_args, get_origin

import typing_extensions
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, create_model
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import JsonObject, plain
from taskloom_planner.tools.callables import Outline, names_taken_by
from taskloom_planner.tools.docstrings import Documented, documented_in, without_entries
from taskloom_planner.tools.hints import ForPydantic, Names

_ABSENT: Any = object()


class Parameters:
    """One pydantic model or plain parameters, and perhaps `ctx`."""

    def __init__(self, tool: str, outline: Outline, names: Names) -> None:
        self._tool = tool
        self._names = names
        self._rewrite = ForPydantic(names)
        given = outline.parameters
        self.contexts = [p.name for p in given if p.name == "ctx" or names.is_context(p.annotation)]
        self._by_position = [p.name for p in given if p.kind is p.POSITIONAL_ONLY]
        filled = [one for p in given if p.name not in self.contexts for one in self._read(p)]
        self._filled = [parameter.name for parameter in filled]
        self._takes_model = len(filled) == 1 and _is_model(filled[0].annotation)
        documented = documented_in(outline.doc)
        self.model: type[BaseModel] = (
            filled[0].annotation if self._takes_model else _gather(tool, filled, documented)
        )
        hidden = names_taken_by(outline.function) - {p.name for p in given} if documented else set()
        self.description = without_entries(
            outline.doc, documented.keys() & self._needless(documented, {*hidden, *self.contexts})
        )
        """The docstring, less what the schema says and what the model cannot give."""

    def arguments(self, parsed: BaseModel, ctx: object) -> tuple[list[object], dict[str, object]]:
        values = [parsed] if self._takes_model else vars(parsed).values()
        pairs = zip(self._filled, values, strict=True)
        named = {name: value for name, value in pairs if value is not _ABSENT}
        named |= dict.fromkeys(self.contexts, ctx)
        return [named.pop(name) for name in self._by_position], named

    def from_call(
        self, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> tuple[JsonObject, BaseModel]:
        """The arguments of a Python call, without `ctx`: as JSON, and validated."""
        given = dict(zip(self._filled, args, strict=False))
        if len(args) > len(given) or given.keys() & kwargs.keys():
            raise TypeError(f"it takes each of these once: {', '.join(self._filled) or 'nothing'}")
        given |= kwargs
        if not self._takes_model:
            parsed = self.model.model_validate(given)
            pairs = zip(self._filled, vars(parsed).values(), strict=True)
            return {name: plain(value) for name, value in pairs if name in given}, parsed
        parsed = self.model.model_validate(
            given[self._filled[0]] if [*given] == self._filled else given
        )
        shown = plain(parsed)
        assert isinstance(shown, dict)
        return shown, parsed

    def _needless(self, documented: Mapping[str, Documented], hidden: set[str]) -> set[str]:
        fields = self.model.model_fields
        if not self._takes_model:
            fields = dict(zip(self._filled, fields.values(), strict=True))
        return (hidden - fields.keys()) | {
            name
            for name, field in fields.items()
            if (entry := documented.get(name)) and entry.text == field.description
            if not (entry.has_type and field.annotation is Any)
        }

    def _read(self, parameter: Parameter) -> list[Parameter]:
        """With its annotation evaluated. `**options: Unpack[...]` stands for several."""
        hint = self._names.hint(parameter.annotation)
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            return [parameter.replace(annotation=self._rewrite(hint))]
        is_unpacked = get_origin(hint) in (Unpack, typing_extensions.Unpack)
        if not (is_unpacked and is_typeddict(options := get_args(hint)[0])):
            raise ConfigError(
                f"The tool {self._tool!r} has the parameter `{parameter}`, which a model cannot "
                "fill by name. Use named parameters, or one pydantic model. If it is a "
                "decorator's, give that decorator `@functools.wraps`."
            )
        hints = self._names.of_class(options).hints(options)
        return [
            self._option(name, hint, name in options.__required_keys__)
            for name, hint in hints.items()
        ]

    def _option(self, name: str, hint: Any, is_required: bool) -> Parameter:
        if (qualifier := get_origin(hint)) in (Required, NotRequired):
            hint, is_required = get_args(hint)[0], qualifier is Required
        default = Parameter.empty if is_required else Field(default_factory=lambda: _ABSENT)
        return Parameter(
            name, Parameter.KEYWORD_ONLY, default=default, annotation=self._rewrite(hint)
        )


def _is_model(hint: object) -> bool:
    return isinstance(hint, type) and BaseModel in hint.__mro__


def _gather(
    tool: str, parameters: Sequence[Parameter], documented: Mapping[str, Documented]
) -> type[BaseModel]:
    # Under aliases, a parameter may have a name that a model's field may not, such as `schema`.
    fields: dict[str, Any] = {}
    infos = [FieldInfo.from_annotated_attribute(p.annotation, _default(p)) for p in parameters]
    aliases = [info.validation_alias for info in infos]
    for number, (parameter, stated) in enumerate(zip(parameters, infos, strict=True)):
        name, hint, default = parameter.name, parameter.annotation, _default(parameter)
        alias = stated.validation_alias or name
        if isinstance(alias, str) and alias != name and name not in aliases:
            alias = AliasChoices(alias, name)
        text = documented[name].text if name in documented else None
        ours = Field(validation_alias=alias, description=stated.description or text)
        if isinstance(default, FieldInfo):
            hint, default = Annotated[hint, default], ...
        fields[f"p{number}"] = (
            Annotated[hint, ours] if default is ... else (Annotated[hint, ours], default)
        )
    return create_model(tool, __config__=ConfigDict(extra="forbid"), **fields)


def _default(parameter: Parameter) -> Any:
    return ... if parameter.default is parameter.empty else parameter.default
