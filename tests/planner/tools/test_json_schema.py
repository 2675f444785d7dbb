from decimal import Decimal

import pytest

from taskloom_contract.errors import ConfigError
from taskloom_planner.tools.json_schema import check_references, validator_of

NAMES = {"patternProperties": {r"^\p{Lu}": {"type": "integer"}}}
DRAFT_7 = "http://json-schema.org/draft-07/schema#"


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"pattern": r"^\p{L}+$"}, "Tromsø", "R2"),
        ({"pattern": r"^(?<year>\d{4})-\k<year>$"}, "2026-2026", "2026-2027"),
        ({"pattern": r"^[\p{L}\_\-\ ]+\@$"}, "å_b- @", "a.@"),
        ({"pattern": r"^\u{1F600}[^]$"}, "😀\n", "😀"),
        ({"pattern": r"(?<=a+)b"}, "aab", "b"),
        ({"pattern": r"^\d+$"}, "12", "12\n"),
        ({"pattern": r"^a\\-$"}, "a\\-", "a-"),
        ({"pattern": r"\A(?P<word>[a-z]+)\Z"}, "abc", "AabcZ"),
        ({"pattern": r"^\w+$"}, "Müller", "Mül ler"),
        ({"pattern": "^[[:alpha:]]+$", "maxLength": 1}, "a", "ab"),
        ({"propertyNames": {"pattern": r"^\p{Ll}+$"}}, {"å": 1}, {"Å": 1}),
        (NAMES, {"Å": 1, "å": "x"}, {"Å": "x"}),
        (NAMES | {"additionalProperties": False}, {"Å": 1}, {"å": 1}),
        (NAMES | {"unevaluatedProperties": False}, {"Å": 1}, {"Å": "x"}),
        ({"patternProperties": {"^[[:upper:]]": False, "b": False}}, {"a": 1}, {"b": 1}),
        ({"items": {"$schema": DRAFT_7, "multipleOf": 0.01}}, [0.07], [0.075]),
        ({"items": {"$schema": DRAFT_7, "pattern": r"^\p{L}$"}}, ["å"], ["1"]),
        ({"const": {"$schema": DRAFT_7}}, {"$schema": DRAFT_7}, {}),
        ({"multipleOf": 0.01}, 19.99, 19.995),
        ({"multipleOf": 0.1}, 0.3, 0.30000000000000004),
        ({"multipleOf": 1e-8}, 1e308, 1e-9),
        ({"multipleOf": 0.05}, Decimal("4.35"), Decimal("1e-999999999")),
        ({"multipleOf": 3}, "no number", 10**30),
        ({"items": [{"type": "string"}]}, ["a", 1], [1]),
        ({"minimum": 0, "exclusiveMinimum": True}, 1, 0),
        ({"$schema": DRAFT_7, "multipleOf": 0.01, "items": {"$ref": "#"}}, [0.07], [0.075]),
        ({"$defs": {"n": {"type": "integer"}}, "items": {"$ref": "#/$defs/n"}}, [1], ["a"]),
        ({"properties": {"$ref": {"const": {"$ref": "data"}}}}, {}, {"$ref": 1}),
    ],
)
def test_a_schema_means_what_its_author_meant(schema, good, bad):
    check_references("t", schema)
    validator = validator_of("t", schema)
    assert validator.is_valid(good)
    assert not validator.is_valid(bad)


@pytest.mark.parametrize(
    ("schema", "fault"),
    [
        ({"type": "text"}, "'text'"),
        ({"multipleOf": 0}, "minimum"),
        ({"items": {"$ref": "#/$defs/gone"}}, "gone"),
        ({"items": {"$ref": "other.json"}}, "other.json"),
    ],
)
def test_an_unusable_schema_is_refused_with_its_fault(schema, fault):
    with pytest.raises(ConfigError, match=f"'t' has an invalid JSON schema.*{fault}"):
        check_references("t", schema)
        validator_of("t", schema)
