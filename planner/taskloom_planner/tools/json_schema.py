"""Checking arguments against a JSON schema that was written for another language's validator."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from jsonschema import (
    Draft4Validator,
    Draft7Validator,
    Draft202012Validator,
    SchemaError,
    ValidationError,
    validators,
)
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with
from regress import Regex, RegressError

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import JsonObject, clip

_MAX_EXPONENT = 1000
"""Of a number that is divided exactly, which takes as many digits."""

_Faults = Iterator[ValidationError]


def validator_of(tool: str, schema: JsonObject) -> Any:
    """A jsonschema validator. Raises `ConfigError` if the schema is invalid."""
    dialect, rules = _dialect(tool, schema), deepcopy(schema)
    if "$schema" in str(rules):
        _forget_dialects(_specification(dialect), rules)
    # The default registry would fetch a `$ref` from wherever a server's schema points.
    return _with_our_keywords(dialect)(rules, registry=Registry())


def check_references(tool: str, schema: JsonObject) -> None:
    """A provider refuses the whole request for one tool's dangling `$ref`."""
    if "$ref" not in str(schema):
        return
    root = _specification(_dialect(tool, schema)).create_resource(schema)
    try:
        _follow_references(Registry().resolver_with_root(root), root)
    except Unresolvable as error:
        raise _invalid(tool, f"its `$ref` to {error.ref!r} leads to nothing in it") from None


def _invalid(tool: str, fault: str) -> ConfigError:
    return ConfigError(
        f"The tool {tool!r} has an invalid JSON schema: {clip(fault, 300)}. Correct it."
    )


def _dialect(tool: str, schema: JsonObject) -> Any:
    """Many schemas have an older draft's forms, such as a list of `items`, and do not say so."""
    first = validators.validator_for({"$schema": str(schema.get("$schema"))}, Draft202012Validator)
    dialects: tuple[Any, ...] = (first, Draft7Validator, Draft4Validator)
    faults = []
    for dialect in dialects:
        try:
            dialect.check_schema(schema, format_checker=None)  # It would read patterns as Python's.
            return dialect
        except SchemaError as error:
            faults.append(error)
    raise _invalid(tool, faults[0].message)


def _specification(dialect: Any) -> Any:
    return specification_with(dialect.ID_OF(dialect.META_SCHEMA))


def _forget_dialects(specification: Any, schema: object) -> None:
    """Wherever it meets a `$schema`, the library would switch back to its own keywords."""
    if isinstance(schema, dict):
        schema.pop("$schema", None)
        for part in specification.subresources_of(schema):
            _forget_dialects(specification, part)


def _follow_references(resolver: Any, resource: Any) -> None:
    if isinstance(resource.contents, dict) and "$ref" in resource.contents:
        resolver.lookup(str(resource.contents["$ref"]))
    for part in resource.subresources():
        if isinstance(part.contents, dict):
            _follow_references(resolver.in_subresource(part), part)


@cache
def _with_our_keywords(dialect: Any) -> Any:
    def additional(validator: Any, allowed: Any, value: Any, schema: Any) -> _Faults:
        if isinstance(value, dict) and (patterns := schema.get("patternProperties")):
            known = {key: True for key in value if any(_matches(p, key) for p in patterns)}
            schema = {"properties": {**schema.get("properties", {}), **known}}
        yield from dialect.VALIDATORS["additionalProperties"](validator, allowed, value, schema)

    def unevaluated(*arguments: Any) -> _Faults:
        with suppress(re.error):  # The library reads the patterns beside it as Python's.
            yield from dialect.VALIDATORS["unevaluatedProperties"](*arguments)

    ours = {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": additional,
        "unevaluatedProperties": unevaluated,
        "multipleOf": _multiple_of,
    }
    known = {name: check for name, check in ours.items() if name in dialect.VALIDATORS}
    return validators.extend(dialect, known)  # type: ignore[no-untyped-call]


def _pattern(_: Any, pattern: str, value: object, schema: object) -> _Faults:
    if isinstance(value, str) and not _matches(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, patterns: Mapping[str, Any], value: Any, _: Any) -> _Faults:
    for key in value if isinstance(value, dict) else ():
        for pattern, schema in patterns.items():
            if any(_readings(pattern)) and _matches(pattern, key):
                yield from validator.descend(value[key], schema, path=key, schema_path=pattern)


def _multiple_of(validator: Any, step: float, value: object, schema: object) -> _Faults:
    """In decimal, as the numbers were written: in binary, 19.99 is no multiple of 0.01."""
    if not validator.is_type(value, "number"):
        return
    number = Decimal(str(value))
    is_divisible = number.is_finite() and abs(number.adjusted()) <= _MAX_EXPONENT
    if not is_divisible or Fraction(number) % Fraction(str(step)):
        yield ValidationError(f"{value} is not a multiple of {step}")


def _matches(pattern: str, text: str) -> bool:
    """A pattern that neither language reads is left to the tool."""
    ecmascript, python = _readings(pattern)
    if ecmascript is None:
        return python is None or bool(python(text))
    if ecmascript(text):
        return True
    # A schema that was made in Python means the letters of every script by `\w`.
    return python is not None and r"\w" in pattern and not text.isascii() and bool(python(text))


@lru_cache(maxsize=1024)
def _readings(pattern: str) -> tuple[Callable[[str], object] | None, ...]:
    ecmascript = python = None
    if re.search(r"\[:[a-z]+:\]", pattern):  # Go's and Rust's `[[:alpha:]]`, which both misread.
        return None, None
    with suppress(RegressError):
        # Without the `u` flag, authors may escape any punctuation. With it, they may not.
        strict = re.sub(r"\\(.)", _escaped_by_code, pattern)
        ecmascript = Regex(strict, "u").find
    with suppress(re.error, OverflowError):
        python = re.compile(pattern).search
    return ecmascript, python


def _escaped_by_code(escape: re.Match[str]) -> str:
    is_punctuation = escape[1].isascii() and not escape[1].isalnum()
    return rf"\x{ord(escape[1]):02x}" if is_punctuation else escape[0]
