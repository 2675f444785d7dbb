"""Django's objects and connections in the functions that Taskloom calls."""

import sqlite3
from types import SimpleNamespace

import django
import pytest
from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connection, connections, models
from django.utils.functional import empty
from django.utils.translation import gettext_lazy

from taskloom import Agent, App, Confirmation, Planner, PlannerResult, rule, tool
from taskloom.testing import call, say, until, use
from taskloom_contract.values import plain
from tests.planner.tool_calls.calls import app, finish, results

DONE = say("done")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("django") / "shop.db"
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "CONN_MAX_AGE": None}
    settings.configure(DATABASES={"default": database}, LOGGING_CONFIG=None)
    django.setup()

    class Author(models.Model):
        name = models.TextField()

        class Meta:
            app_label = "shop"

    class Book(models.Model):
        author = models.ForeignKey(Author, models.CASCADE)
        cover = models.FileField()

        class Meta:
            app_label = "shop"

    with connection.schema_editor() as editor:
        editor.create_model(Author)
        editor.create_model(Book)
    Book.objects.create(author=Author.objects.create(name="Undset"), cover="a.png")
    yield SimpleNamespace(authors=Author.objects, books=Book.objects)
    connections.close_all()
    settings._wrapped = empty


def test_an_object_is_its_columns_and_what_its_query_has_loaded(shop):
    book, author = {"id": 1, "author_id": 1, "cover": "a.png"}, {"id": 1, "name": "Undset"}
    assert plain(shop.books.all()) == [book]
    assert plain(shop.books.select_related("author")) == [book | {"author": author}]
    assert plain(shop.authors.annotate(n=models.F("id") + 1).get()) == author | {"n": 2}
    assert plain(shop.authors.only("id")) == [{"id": 1, "_not_loaded": ["name"]}]
    assert plain(shop.authors.raw("SELECT * FROM shop_author")) == [author]
    assert plain(shop.authors.values_list("name", flat=True)[:1]) == ["Undset"]
    assert plain(gettext_lazy("Yes")) == "Yes"


def test_a_query_set_is_fetched_off_the_loop(shop, loom):
    @tool(side_effects="read")
    def names() -> list[dict]:
        return shop.authors.values("name")

    @tool(side_effects="read")
    async def async_names():
        return {"all": shop.authors.values("name")}

    _, script = finish(loom(app(names, async_names)), call(use("names"), use("async_names")), DONE)
    assert results(script) == [[{"name": "Undset"}], {"all": [{"name": "Undset"}]}]


def test_the_next_call_gets_a_new_connection_after_one_has_dropped(shop, loom):
    def count_and_drop():
        count = shop.books.count()
        connection.connection.close()
        return count

    @tool(side_effects="read")
    def in_thread() -> int:
        return count_and_drop()

    @tool(side_effects="read")
    async def on_loop() -> int:
        return await sync_to_async(count_and_drop)()

    both = call(use("in_thread"), use("on_loop"), times=3)
    _, script = finish(loom(app(in_thread, on_loop)), both, DONE)
    assert results(script) == [1] * 6


def is_closed(raw):
    try:
        raw.execute("SELECT 1")
    except sqlite3.ProgrammingError:
        return True
    return False


def test_every_function_of_the_users_gives_its_connection_back(shop, loom):
    opened = {}

    def query(name, result=None):
        shop.books.count()
        opened[name] = connection.connection
        return result

    @tool(side_effects="read")
    async def count() -> None:
        await sync_to_async(query)("tool")

    class Own(Planner):
        async def solve(self, *, toolkit, interaction, **_):
            await interaction.step("step", lambda: query("step"))
            await toolkit.execute_tool("count")
            return PlannerResult(answer="done")

    agent = Agent(
        "a",
        llm="any",
        tools=[count],
        planner=Own(),
        guardrails=[rule("input", name="watch")(lambda _: query("rule"))],
        confirmation=Confirmation(always=["count"], callback=lambda _: query("callback", True)),
    )
    served = App(
        agents=[agent],
        tool_context=lambda _: query("tool_context", {}),
        on_event=lambda _: query("on_event"),
    )
    loom(served).client.submit("a", "go").result()
    until(lambda: len(opened) == 6 and all(map(is_closed, opened.values())), "all are closed")
