"""A value arrives whole and typed, or is refused with its place."""

import array
import asyncio
import collections
import dataclasses
import datetime as dt
import email
import enum
import io
import ipaddress
import itertools
import json
import sqlite3
import types
import uuid
import zoneinfo
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Annotated, Any

import asyncpg
import attrs
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pydantic
import pytest
import sqlalchemy as sa
import sqlmodel
import yarl
from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, field_serializer
from sqlalchemy import orm

from taskloom_contract.json_form import limits
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.requests import Decision
from taskloom_contract.values import plain

DAY = dt.date(2030, 1, 2)


class Colour(enum.Enum):
    RED = "red"


class Size(enum.IntEnum):
    LARGE = 3


@dataclasses.dataclass
class Box:
    holds: object


@attrs.define
class Crate:
    holds: object


class Shelf:
    def __iter__(self):
        return iter("ab")


class Order:
    """Its text says less than it holds."""

    def __init__(self, total=5):
        self.total = total

    def __str__(self):
        return "An order"

    def __eq__(self, other):
        return self.total == other.total

    __hash__ = object.__hash__


class Trip(BaseModel):
    takes: dt.timedelta = dt.timedelta(minutes=90)
    note: Any = None

    @field_serializer("takes", when_used="json")
    def _in_minutes(self, takes):
        return takes.seconds // 60


class Holder(BaseModel):
    holds: Any


class Timed(BaseModel):
    model_config = ConfigDict(ser_json_timedelta="float")
    takes: dt.timedelta


@pydantic.dataclasses.dataclass
class Digest:
    raw: Annotated[bytes, PlainSerializer(bytes.hex, when_used="json")]


def same(got, expected):
    """As JSON, since in Python `1 == 1.0 == True`."""
    assert json.dumps(got) == json.dumps(expected)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"a": 1}.keys(), ["a"]),
        ({"a": 1}.items(), [["a", 1]]),
        ((n * n for n in range(3)), [0, 1, 4]),
        (range(2), [0, 1]),
        (collections.deque([1]), [1]),
        (array.array("d", [0.5]), [0.5]),
        (Shelf(), ["a", "b"]),
        ({"b", "c", "a"}, ["a", "b", "c"]),
        (collections.namedtuple("Point", "x y")(1, 2), [1, 2]),
        (types.MappingProxyType({"a": Size.LARGE}), {"a": 3}),
        (types.SimpleNamespace(a=Colour.RED), {"a": "red"}),
        (Box(Crate(np.int8(1))), {"holds": {"holds": 1}}),
        (
            {Colour.RED: 1, Size.LARGE: 2, DAY: 3, None: 4, (1, "a"): 5},
            {"red": 1, "3": 2, "2030-01-02": 3, "null": 4, '[1, "a"]': 5},
        ),
        (Decimal("12.345678901234567890"), "12.345678901234567890"),
        (
            [Decimal("100.00").normalize(), *map(Decimal, ["1E-7", "1.50", "1E+999", "NaN"])],
            ["100", "0.0000001", "1.50", "1E+999", "NaN"],
        ),
        (Fraction(1, 3), "1/3"),
        (memoryview(b"hi"), "hi"),
        (uuid.UUID(int=0), "00000000-0000-0000-0000-000000000000"),
        (PurePosixPath("a/b"), "a/b"),
        (ipaddress.ip_network("192.0.2.0/30"), "192.0.2.0/30"),
        (zoneinfo.ZoneInfo("Europe/Oslo"), "Europe/Oslo"),
        (yarl.URL("https://example.com/a"), "https://example.com/a"),
        (pydantic.HttpUrl("https://example.com/a"), "https://example.com/a"),
        (pydantic.SecretStr("hush"), "**********"),
        (ValueError("no stock"), "no stock"),
        (email.message_from_string("To: a\n\nHello"), "To: a\n\nHello"),
    ],
)
def test_pythons_own_values(value, expected):
    same(plain(value), expected)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ([np.int64(2**62 + 1), np.float32(0.5), np.bool_(False)], [2**62 + 1, 0.5, False]),
        ([np.float64("nan"), np.str_("a"), np.array(7)], [None, "a", 7]),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        ([np.float32(0.1), np.float32(2**24 - 1), np.float32("inf")], [0.1, 16777215.0, None]),
        (np.array([[0.1, 3.4028235e38]], "f4"), [[0.1, 3.4028235e38]]),
        (np.array([0.1], "f4").astype("f8"), [0.10000000149011612]),
        (pd.DataFrame({"x": [0.1]}, dtype="f4"), [{"x": 0.1}]),
        (pd.Series([0.1, None], dtype="Float32"), [0.1, None]),
        (np.arange(2000), [*range(2000)]),
        (np.array([0.5], np.longdouble), ["0.5"]),
        (np.array([{"a": np.int8(1)}, None]), [{"a": 1}, None]),
        (np.ma.array([1, 2], mask=[0, 1]), [1, None]),
        (np.ma.array(["a", "b"], mask=[0, 1]), ["a", None]),
        (np.array([(1, "a")], [("n", "i4"), ("s", "U1")]), [{"n": 1, "s": "a"}]),
        (
            np.ma.array([(1, 2)], mask=[(0, 1)], dtype=[("a", "i4"), ("b", "i4")]),
            [{"a": 1, "b": None}],
        ),
        (np.array(["2030-01-02", "NaT"], "M8[D]"), ["2030-01-02", None]),
        (np.array(["2030-01-02T00:00:00.000000001"], "M8[ns]"), ["2030-01-02T00:00:00.000000001"]),
        ([np.timedelta64(1500, "ns"), np.timedelta64(3, "M")], ["PT0.0000015S", "P3M"]),
        (np.timedelta64(90, "m"), "PT1H30M"),
        ([pd.NA, pd.NaT, pd.Timedelta(hours=1)], [None, None, "PT1H"]),
        (pd.Timestamp("2030-01-02T00:00:00.000000001"), "2030-01-02T00:00:00.000000001"),
        (pd.DataFrame({"n": [1], "x": [0.5], 7: [True]}), [{"n": 1, "x": 0.5, "7": True}]),
        (pd.DataFrame({"n": [1]}, index=[2030]), [{"index": 2030, "n": 1}]),
        (pd.DataFrame({"sku": [0], "n": [1]}).set_index("sku"), [{"sku": 0, "n": 1}]),
        (
            pd.DataFrame({"a": ["x"], "b": [DAY], "n": [1]}).groupby(["a", "b"]).n.sum(),
            [{"a": "x", "b": "2030-01-02", "n": 1}],
        ),
        (
            pd.DataFrame({"a": ["x"], "n": [1]}).groupby("a").agg({"n": ["min"]}),
            [{"a": "x", '["n", "min"]': 1}],
        ),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {"columns": ["a", "a"], "rows": [[1, 2]]}),
        (pd.DataFrame({"n": pd.array([1, None], "Int64")}), [{"n": 1}, {"n": None}]),
        (
            pd.DataFrame({"at": pd.to_datetime(["2030-01-02", None], utc=True)}),
            [{"at": "2030-01-02T00:00:00Z"}, {"at": None}],
        ),
        (pd.Series(["a", None], dtype="category"), ["a", None]),
        (pd.Series(["a", "a", "b"]).value_counts(), {"a": 2, "b": 1}),
        (pd.Series([1, 2], index=["a", "a"]), {"labels": ["a", "a"], "values": [1, 2]}),
        (pd.DataFrame({"n": [1], "s": pd.array([1], "Int8")}).dtypes, {"n": "int64", "s": "Int8"}),
        (pd.cut([1], [0, 2]), ["(0, 2]"]),
        (pd.period_range("2030-01", periods=1, freq="M"), ["2030-01"]),
        (
            pl.DataFrame({"n": [1, None], "l": [[1], []]}),
            [{"n": 1, "l": [1]}, {"n": None, "l": []}],
        ),
        (pl.LazyFrame({"day": [DAY]}), [{"day": "2030-01-02"}]),
        (pl.Series([1]).cast(pl.Datetime("ns")), ["1970-01-01T00:00:00.000000001"]),
        (pa.table({"n": [1, None]}), [{"n": 1}, {"n": None}]),
        ([pa.chunked_array([[1], [None]]), pa.array([DAY])], [[1, None], ["2030-01-02"]]),
    ],
)
def test_arrays_and_tables(value, expected):
    same(plain(value), expected)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Trip(note=np.int8(1)), {"takes": 90, "note": 1}),
        (Holder(holds=[Box(Trip())]), {"holds": [{"holds": {"takes": 90, "note": None}}]}),
        (Holder(holds=[pd.NaT, b"\xff", iter([1])]), {"holds": [None, "/w==", [1]]}),
        (Timed(takes=dt.timedelta(seconds=2)), {"takes": 2.0}),
        (Digest(b"\xff"), {"raw": "ff"}),
    ],
)
def test_a_model_is_written_by_its_json_serializers(value, expected):
    same(plain(value), expected)


def test_what_a_model_leaves_out_may_be_anything():
    class Leg(Trip):
        source: Any = Field(None, exclude=True)
        after: Any = None

        @field_serializer("after")
        def _by_note(self, after):
            return after.note

    leg = Leg(note="a", source=itertools.count())
    leg.after = leg
    assert plain(leg) == {"takes": 90, "note": "a", "after": "a"}


@pytest.mark.parametrize("model", [Holder(holds=None), Trip()])
def test_a_model_that_holds_itself_is_refused(model):
    model = model.model_copy()
    setattr(model, [*type(model).model_fields][-1], [model])
    with pytest.raises(NoJsonForm, match=r"32 levels|Circular"):
        plain(model)


def test_a_models_own_dump_may_set_the_options_itself():
    class Account(BaseModel):
        id: int = 1
        password: str = "hush"

        def model_dump(self, **options):
            return super().model_dump(by_alias=True, exclude={"password"}, **options)

    assert plain(Account()) == {"id": 1}


def failing():
    yield 1
    raise OSError("the disk is gone")


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ({"rows": [1, {"by": object()}]}, "`rows[1].by` is of type `object`; give its data"),
        (Order(), "it is of type `Order`"),
        (Holder(holds={"a b": len}), "`holds['a b']` is of type `builtin_function_or_method`"),
        (Trip(note=[Order()]), "`note[0]` is of type `Order`"),
        (pd.DataFrame({"by": [1, Order()]}), "`[1].by` is of type `Order`"),
        ({1: "a", "1": "b"}, "two keys that are both '1'"),
        ({"\ud800": 1, "\ufffd".encode(): 2}, "two keys"),
        ({Order(): 1}, "has a key that is of type `Order`"),
        (Trip(note={1: "a", "1": "b"}), "`note` has two keys"),
        (Trip(note=pd.NaT), "`note` is `NaT`"),
        (Trip(note=itertools.count()), "`note` is an iterator"),
        (Trip(note=b"\xff"), "`ser_json_bytes"),
        (io.BytesIO(b"a"), "`read`"),
        ([failing()], "`[0]` is of type `generator`, and reading it raised OSError"),
        (("x" * 10**6 for _ in itertools.count()), "more than 1,000,000 items or 50,000,000 char"),
        (np.zeros((1001, 1000), bool), "more than 1,000,000 items"),
    ],
)
def test_a_refusal_names_the_place_and_never_an_address(value, said):
    with pytest.raises(NoJsonForm) as refused:
        plain(value)
    assert said in str(refused.value) and "0x" not in str(refused.value)


def test_the_longest_integer_can_be_read_back():
    longest = 1 - 10**limits.MAX_DIGITS
    assert pydantic.TypeAdapter(Any).validate_json(json.dumps(plain(longest))) == longest
    with pytest.raises(NoJsonForm, match="4,299 digits"):
        plain([longest - 1])


def test_iterables_in_iterables_share_one_bound(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWN_ITEMS", 12)
    assert plain(range(3) for _ in range(3)) == [[0, 1, 2]] * 3
    with pytest.raises(NoJsonForm, match="more than 12 items"):
        plain(range(3) for _ in itertools.count())


def test_a_coroutine_that_was_not_awaited_is_refused():
    with pytest.raises(NoJsonForm, match="await it"):
        plain({"price": asyncio.sleep(0)})


def test_a_clients_input_is_read_in_the_same_way():
    assert Decision(approve=True, args={"n": np.int64(1)}).args == {"n": 1}
    with pytest.raises(pydantic.ValidationError, match="`by` is of type `Order`"):
        Decision(approve=True, args={"by": Order()})


def test_sqlite_rows_keep_their_names_and_all_their_columns():
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    assert plain(db.execute("SELECT 7 AS id, NULL AS note")) == [{"id": 7, "note": None}]
    joined = db.execute("SELECT 1 AS id, 2 AS id").fetchone()
    assert plain(joined) == {"labels": ["id", "id"], "values": [1, 2]}
    db.close()


@pytest.mark.slow
async def test_asyncpg_records(postgres):
    db = await asyncpg.connect(postgres.create())
    rows = await db.fetch("SELECT 1.50 AS price, $1::uuid AS id", uuid.UUID(int=0))
    await db.close()
    assert plain(rows) == [{"price": "1.50", "id": str(uuid.UUID(int=0))}]


class Base(orm.DeclarativeBase):
    pass


class Author(Base):
    __tablename__ = "author"
    id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
    name: orm.Mapped[str]
    books: orm.Mapped[list["Book"]] = orm.relationship(back_populates="author")


class Book(Base):
    __tablename__ = "book"
    id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
    author_id: orm.Mapped[int] = orm.mapped_column(sa.ForeignKey("author.id"))
    author: orm.Mapped[Author] = orm.relationship(back_populates="books")


class Shop(sqlmodel.SQLModel, registry=Base.registry):
    pass


class Till(Shop, table=True):
    id: int = sqlmodel.Field(primary_key=True)


@pytest.fixture
def session():
    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    with orm.Session(engine) as session:
        session.add(Author(id=1, name="Undset", books=[Book(id=5)]))
        session.commit()
        session.expunge_all()
        yield session
    engine.dispose()


def test_sqlalchemy_results(session):
    query = sa.select(Author.id, Author.name)
    for rows in (session.execute(query), session.execute(query).mappings()):
        assert plain(rows) == [{"id": 1, "name": "Undset"}]
    assert plain(session.scalars(query)) == [1]
    assert plain(session.query(Book)) == [{"id": 5, "author_id": 1}]


def test_what_an_orm_object_has_not_loaded_is_named_and_not_fetched(session):
    author = session.scalars(sa.select(Author).options(orm.defer(Author.name))).one()
    assert plain(author) == {"id": 1, "_not_loaded": ["name", "books"]}


def test_loaded_relations_come_along_and_do_not_circle(session):
    both_ways = orm.selectinload(Author.books).joinedload(Book.author)
    author = session.scalars(sa.select(Author).options(both_ways)).one()
    assert plain(author) == {"id": 1, "name": "Undset", "books": [{"id": 5, "author_id": 1}]}


@pytest.mark.parametrize(
    ("make", "expected"),
    [(lambda: Book(id=6, author_id=1), {"id": 6, "author_id": 1}), (lambda: Till(id=2), {"id": 2})],
)
def test_columns_that_a_commit_has_expired_are_read_again_or_refused(session, make, expected):
    session.add(row := make())
    session.commit()
    assert plain(row) == expected
    session.commit()
    session.close()
    with pytest.raises(NoJsonForm, match="expire_on_commit=False"):
        plain([row])
