import asyncio
import os
import random
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from taskloom.testing import until
from taskloom_contract.errors import ConfigError, NotFound, Unavailable
from taskloom_contract.memories import MemoryQuery, NewMemory
from taskloom_planner.guardrails.redaction import MASK, Redactor
from taskloom_planner.memory import vector
from taskloom_planner.memory.vector.settings import VectorMemory
from tests.harness.processes import Process, free_port, listening
from tests.harness.socks import SocksProxy

pytestmark = pytest.mark.slow

CAT = "My cat Miso only eats salmon."
INVOICE = "Invoices are due thirty days after delivery."
DEPLOY = "The deploy failed because the disk was full."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("chroma"), free_port()
    chroma = Path(sys.executable).with_name("chroma")
    command = [chroma, "run", "--path", folder, "--host", "127.0.0.1", "--port", port]
    process = Process(command, folder / "log")
    try:
        until(lambda: listening(port), "the Chroma server listens", 60)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()


@pytest.fixture(params=["folder", "server"])
def new_store(request, tmp_path):
    url = request.getfixturevalue("server") if request.param == "server" else None
    defaults = {"collection": uuid.uuid4().hex, "url": url, "path": tmp_path}
    return lambda **settings: VectorMemory(**defaults | settings).store


async def add(store, *texts, tenant="t", **fields):
    return await store.add(tenant, [NewMemory(text=text, **fields) for text in texts], Redactor())


async def find(store, query, tenant="t", **fields):
    return [m.text for m in await store.search(tenant, MemoryQuery(query=query, **fields))]


async def test_search_finds_by_meaning_and_leaves_out_the_unrelated(new_store):
    store = new_store()
    await add(store, CAT, INVOICE, DEPLOY)
    assert await find(store, "What food does the pet like?") == [CAT]
    assert await find(store, "When must a bill be paid?") == [INVOICE]
    everything = await find(new_store(min_score=-1), "Why did the release break?")
    assert (everything[0], len(everything)) == (DEPLOY, 3)


async def test_types_filter_a_search_and_are_counted(new_store):
    store = new_store(min_score=-1)
    await add(store, CAT, INVOICE)
    await add(store, DEPLOY, type="reflection")
    assert await find(store, "cats", types={"reflection", "session"}) == [DEPLOY]
    stats = await store.stats("t")
    assert stats.count == 3
    assert stats.by_type == {"session": 0, "reflection": 1, "tool_result": 0, "context": 2}


async def test_collection_is_shared_by_name_and_never_between_tenants(new_store):
    [stored] = await add(new_store(), CAT)
    assert await find(new_store(), CAT) == [CAT]
    assert await find(new_store(collection="other"), CAT) == []
    assert await find(new_store(), CAT, tenant="u") == []
    assert (await new_store().stats("u")).count == 0
    with pytest.raises(NotFound):
        await new_store().forget("u", stored.id)


async def test_user_finds_only_their_own_and_everyones_memories(new_store):
    store = new_store(min_score=-1)
    await add(store, CAT, user_id="u1", key="k")
    await add(store, DEPLOY, user_id="u2", key="k")
    await add(store, INVOICE)
    assert await find(store, CAT, user_id="u1") == [CAT, INVOICE]
    assert await find(store, CAT) == [INVOICE]
    await store.forget_all("t", "user_id", ["u1"])
    assert await find(store, CAT, user_id="u1") == [INVOICE]
    assert DEPLOY in await find(store, CAT, user_id="u2")


async def test_same_text_or_key_is_kept_once(new_store):
    store = new_store(min_score=-1)
    await add(store, CAT, CAT)
    await add(store, CAT)
    await add(store, DEPLOY, key="k")
    await add(store, INVOICE, key="k")
    assert await find(store, CAT) == [CAT, INVOICE]


async def test_oldest_memories_go_past_max_count(new_store):
    store = new_store(max_count=2, min_score=-1)
    for number in range(8):
        await add(store, f"note {number}")
    assert sorted(await find(store, "note")) == ["note 6", "note 7"]


async def test_expired_memory_is_not_found_and_cleanup_deletes_it(new_store, monkeypatch):
    store = new_store(max_age_s=60)
    await add(store, CAT)
    assert await find(store, CAT) == [CAT]
    later = time.time() + 61
    monkeypatch.setattr(vector.store, "time", type("Clock", (), {"time": lambda: later}))
    assert await find(store, CAT) == []
    await store.clean_up("t")
    assert (await store.stats("t")).count == 0


async def test_secrets_are_redacted_before_storage_and_odd_text_is_kept(new_store):
    store = new_store()
    await add(store, f"the key\0 is sk-{'a1' * 15} \ud800")
    assert await find(store, "the key") == [f"the key\0 is {MASK} \ufffd"]


async def test_other_embeddings_in_a_filled_collection_are_a_clear_error(new_store):
    await add(new_store(), CAT)
    with pytest.raises(ConfigError, match="other embeddings"):
        await add(new_store(embed=lambda texts: [[1, 2]] * len(texts)), DEPLOY)
    with pytest.raises(ConfigError, match="one vector"):
        await add(new_store(embed=lambda texts: []), DEPLOY)


def scatter(texts):
    return [[r.random() - 0.5 for _ in range(16)] for r in map(random.Random, texts)]


async def write_many(path, name):
    store = VectorMemory(path=path, embed=scatter).store
    # More than 1,000, which is when Chroma saves its index.
    for batch in range(6):
        await add(store, *(f"{name} {batch * 200 + n}" for n in range(200)))


async def test_processes_that_share_a_folder_lose_nothing(tmp_path):
    store = VectorMemory(path=tmp_path, embed=scatter).store
    assert await find(store, "warm") == []
    with subprocess.Popen([sys.executable, "-m", __name__, tmp_path]) as other:
        await write_many(tmp_path, "ours")
    assert other.returncode == 0
    for text in (f"{name} {n}" for name in ("ours", "theirs") for n in (0, 450, 999, 1199)):
        assert await find(store, text, limit=1) == [text]


async def test_environment_names_the_server(server, tmp_path, monkeypatch):
    monkeypatch.setenv("TASKLOOM_CHROMA_URL", server)
    await add(VectorMemory(collection="env", path=tmp_path).store, CAT)
    assert await find(VectorMemory(collection="env", url=server).store, CAT) == [CAT]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["127.0.0.1", "chroma.invalid"])
async def test_only_a_server_elsewhere_is_reached_through_the_proxy(server, monkeypatch, host):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with SocksProxy() as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.at}")
        store = VectorMemory(collection="proxied", url=server.replace("127.0.0.1", host)).store
        assert (await store.stats("t")).count == 0
    assert set(proxy.hosts) == {host} - {"127.0.0.1"}


async def test_absent_server_is_a_clear_error_without_its_password():
    store = VectorMemory(url=f"http://u:hunter2@127.0.0.1:{free_port()}").store
    with pytest.raises(Unavailable, match="TASKLOOM_CHROMA_URL") as raised:
        await store.stats("t")
    assert "hunter2" not in raised.value.message


async def test_unwritable_folder_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ConfigError, match="writable `path`"):
        await VectorMemory(path=tmp_path / "file" / "x").store.stats("t")


async def test_dot_env_file_of_the_app_does_not_upset_chroma(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("OPENAI_API_KEY=x\n")
    assert (await VectorMemory().store.stats("t")).count == 0


def test_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(vector.settings, "find_spec", lambda _: None)
    with pytest.raises(ConfigError, match=r'pip install "\.\[vector\]"'):
        VectorMemory()


def test_declaring_memory_loads_no_heavy_library():
    code = (
        "import sys; from taskloom import VectorMemory; VectorMemory().tools();"
        "sys.exit(bool({'chromadb', 'onnxruntime', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


if __name__ == "__main__":
    asyncio.run(write_many(sys.argv[1], "theirs"))
