"""JSON schemas in the forms that the providers' APIs take.

Taskloom validates arguments and answers against the original, so a form may allow more than that.
No function changes its argument. Each walks the whole schema, so its caller keeps the result.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias
from urllib.parse import unquote

from pydantic_core import to_json

from taskloom_contract.values import JsonObject

ANTHROPIC_MAX_OPTIONAL = 24
ANTHROPIC_MAX_UNIONS = 16

_Schema: TypeAlias = dict[str, Any]

_DEFINITIONS = ("$defs", "definitions")
_NAMED_SCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas", *_DEFINITIONS})
_INNER_SCHEMAS = frozenset({
    "items", "prefixItems", "additionalItems", "contains", "additionalProperties", "propertyNames",
    "anyOf", "oneOf", "allOf", "not", "if", "then", "else",
})  # fmt: skip
_NOT_AT_ROOT = ("anyOf", "oneOf", "allOf", "not", "enum", "const")
_ANTHROPIC_FORMATS = (
    "date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid",
)  # fmt: skip


def tool_schema(schema: JsonObject) -> JsonObject:
    """A tool's parameters, for any API. An ordinary schema is returned as it is."""
    root = _flattened(schema, schema, ())
    root |= {"type": "object", "properties": root.get("properties", {})}
    fitted = _rewritten(root, _in_current_draft)
    if fitted == schema:
        return schema
    return _rewritten(fitted, lambda each: _without_broken_reference(each, fitted))


def openai_format(schema: JsonObject) -> JsonObject | None:
    """For a `json_schema` response format that is not strict. It must describe one object."""
    return tool_schema(schema) if describes_object(schema) else None


def anthropic_format(schema: JsonObject) -> JsonObject | None:
    """For Anthropic's structured outputs. `None` if they would rule out a valid answer."""
    if not describes_object(schema):
        return None
    try:
        return _AnthropicSubset(_rewritten(schema, _in_current_draft)).whole()
    except _Inexpressible:
        return None


def describes_object(schema: JsonObject) -> bool:
    """Whether the root is one object, as against a list, a scalar or a choice."""
    root = _inlined(schema)
    return root.get("type") == "object" and not any(word in root for word in _NOT_AT_ROOT)


def _rewritten(schema: _Schema, change: Callable[[_Schema], _Schema]) -> _Schema:
    """A copy with `change` applied to every schema in it. Defaults and examples are only data."""

    def inner(value: Any) -> Any:
        if isinstance(value, list):
            return [inner(each) for each in value]
        return _rewritten(value, change) if isinstance(value, dict) else value

    copy = dict(schema)
    for word, value in schema.items():
        if word in _NAMED_SCHEMAS and isinstance(value, dict):
            copy[word] = {name: inner(each) for name, each in value.items()}
        elif word in _INNER_SCHEMAS:
            copy[word] = inner(value)
    return change(copy)


def _in_current_draft(schema: _Schema) -> _Schema:
    """Anthropic takes only draft 2020-12, and OpenAI only arrays with a schema in `items`."""
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(schema.get(exclusive), bool) and schema.pop(exclusive) and bound in schema:
            schema[exclusive] = schema.pop(bound)
    if isinstance(schema.get("items"), list):
        schema["prefixItems"] = schema.pop("items")
        schema["items"] = schema.pop("additionalItems", True)
    if "array" in _types(schema) and not isinstance(schema.get("items"), dict):
        places = schema.get("prefixItems", [])
        if schema.get("items") is False:
            schema["maxItems"] = min(len(places), schema.get("maxItems", len(places)))
        is_closed = places and schema.get("maxItems", len(places) + 1) <= len(places)
        schema["items"] = _either(places) if is_closed else {}
    return schema


def _without_broken_reference(schema: _Schema, root: _Schema) -> _Schema:
    if str(schema.get("$ref")).startswith("#/") and _target(schema["$ref"], root) is None:
        del schema["$ref"]
    return schema


def _flattened(schema: Any, root: _Schema, within: tuple[str, ...]) -> _Schema:
    """One object's schema that allows whatever this one's references and combinations do."""
    if not isinstance(schema, dict):
        return {}
    flat = {word: value for word, value in schema.items() if word not in ("$ref", *_NOT_AT_ROOT)}
    parts = [_flattened(part, root, within) for part in schema.get("allOf", ())]
    if (reference := schema.get("$ref")) and reference not in within:
        target = _flattened(_target(reference, root), root, (*within, reference))
        if "properties" not in flat:
            flat = target | flat
        parts.append(target)
    for word in ("anyOf", "oneOf"):
        choices = [_flattened(choice, root, within) for choice in schema.get(word, ())]
        if objects := [each for each in choices if "object" in (_types(each) or ["object"])]:
            parts.append(_common(objects))
    for part in parts:
        flat["properties"] = part.get("properties", {}) | flat.get("properties", {})
        if required := [*flat.get("required", ()), *part.get("required", ())]:
            flat["required"] = list(dict.fromkeys(required))
    if parts:
        flat.pop("unevaluatedProperties", None)
        flat.pop("discriminator", None)
    lost = {word: schema[word] for word in _NOT_AT_ROOT if word in schema and word != "allOf"}
    return _described(flat, lost)


def _common(choices: list[_Schema]) -> _Schema:
    def allowed(choice: _Schema, name: str) -> Any:
        other = True if "patternProperties" in choice else choice.get("additionalProperties", True)
        return choice.get("properties", {}).get(name, other)

    names = dict.fromkeys(name for choice in choices for name in choice.get("properties", ()))
    required = choices[0].get("required", ())
    return {
        "properties": {name: _either([allowed(c, name) for c in choices]) for name in names},
        "required": [n for n in required if all(n in c.get("required", ()) for c in choices)],
    }


def _either(schemas: list[Any]) -> _Schema:
    distinct: list[_Schema] = []
    for each in schemas:
        if each is not False and (schema := {} if each is True else each) not in distinct:
            distinct.append(schema)
    return {"anyOf": distinct} if len(distinct) > 1 else distinct[0] if distinct else {}


def _described(schema: _Schema, rules: _Schema) -> _Schema:
    """Tell the model, in the description, of the rules that the API does not take."""
    if not rules:
        return schema
    note = f"Must also satisfy: {to_json(rules, inf_nan_mode='null').decode()}"
    return schema | {"description": "\n".join(filter(None, (schema.get("description"), note)))}


def _types(schema: _Schema) -> list[str]:
    given = schema.get("type", [])
    return given if isinstance(given, list) else [given]


def _target(reference: str, root: _Schema) -> Any:
    """What a reference within the schema points to, or `None`."""
    start, *path = reference.split("/")
    found: Any = root if start == "#" else None
    for part in path:
        if isinstance(found, list):
            found = {str(number): each for number, each in enumerate(found)}
        name = unquote(part).replace("~1", "/").replace("~0", "~")
        found = found.get(name) if isinstance(found, dict) else None
    return found


def _inlined(root: _Schema) -> _Schema:
    """The schema with what it refers to in place of its own `$ref`."""
    schema, followed = root, set()
    while (reference := schema.get("$ref")) and reference not in followed:
        followed.add(reference)
        if not isinstance(target := _target(reference, root), dict):
            break
        schema = target | {word: value for word, value in schema.items() if word != "$ref"}
    return schema


class _Inexpressible(Exception):
    pass


class _AnthropicSubset:
    """Writes references out in place, since the limits count a definition at each of its uses."""

    MAX_SCHEMAS = 2000

    def __init__(self, root: _Schema) -> None:
        self._root = root
        self._optional = self._unions = self._schemas = 0

    def whole(self) -> _Schema:
        return self._convert(self._root, ())

    def _convert(self, schema: Any, within: tuple[str, ...]) -> _Schema:
        self._schemas += 1
        if not isinstance(schema, dict) or self._schemas > self.MAX_SCHEMAS:
            raise _Inexpressible
        rest = {word: value for word, value in schema.items() if word not in _DEFINITIONS}
        if reference := rest.pop("$ref", None):
            target = _target(reference, self._root)
            if reference in within or not isinstance(target, dict):
                raise _Inexpressible
            return self._convert(target | rest, (*within, reference))
        match rest.pop("allOf", None):
            case [dict(only)]:
                return self._convert(only | rest, within)
            case list():
                raise _Inexpressible
        kept = {word: rest.pop(word) for word in ("title", "description") if word in rest}
        kept |= self._shape(rest, within)
        self._unions += "anyOf" in kept or len(_types(kept)) > 1
        if self._optional > ANTHROPIC_MAX_OPTIONAL or self._unions > ANTHROPIC_MAX_UNIONS:
            raise _Inexpressible
        unsaid = ("default", "discriminator", "$schema")
        return _described(kept, {word: rest[word] for word in rest if word not in unsaid})

    def _shape(self, rest: _Schema, within: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
        """The keywords that are enforced. They are taken out of `rest`."""
        if choices := rest.pop("anyOf", None) or rest.pop("oneOf", None):
            if "properties" in rest:
                raise _Inexpressible
            yield "anyOf", [self._convert(choice, within) for choice in choices]
            return
        types = _types(rest)
        if literals := [word for word in ("enum", "const") if word in rest]:
            if any(isinstance(each, dict | list) for each in rest.get("enum", [rest.get("const")])):
                raise _Inexpressible
        elif not types:
            raise _Inexpressible
        yield from ((word, rest.pop(word)) for word in ("type", *literals) if word in rest)
        if "object" in types:
            yield from self._object(rest, within)
        if "array" in types:
            places, items = rest.pop("prefixItems", []), rest.pop("items")
            if places and items != _either(places):
                items = _either([*places, items])
            yield "items", self._convert(items, within)
            if rest.get("minItems") in (0, 1):
                yield "minItems", rest.pop("minItems")
        if "string" in types and rest.get("format") in _ANTHROPIC_FORMATS:
            yield "format", rest.pop("format")

    def _object(self, rest: _Schema, within: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
        is_open = rest.pop("additionalProperties", "properties" not in rest) is not False
        properties, required = rest.pop("properties", {}), rest.pop("required", [])
        if is_open or "patternProperties" in rest or not set(required) <= set(properties):
            raise _Inexpressible
        self._optional += len(set(properties) - set(required))
        yield "properties", {name: self._convert(each, within) for name, each in properties.items()}
        yield "required", required
        yield "additionalProperties", False
