"""The options of a URL, on a real server, both at run time and in a migration."""

import socket
import subprocess

import pytest

from taskloom.in_process.database import own_settings
from taskloom_contract.errors import Unavailable
from taskloom_service.db.connect import connect
from taskloom_service.db.migrate import migrate, with_connection
from taskloom_service.db.opening import open_connection
from taskloom_service.postgres_address import parse_postgres_url
from tests.harness.postgres import Postgres
from tests.harness.processes import free_port, require

pytestmark = pytest.mark.slow


async def value_of(url, expression):
    """Which both kinds of connection must agree on."""
    settings, sql = own_settings(url), f"SELECT {expression} AS value"
    db = await connect(settings)
    try:
        [row] = await db.fetch(sql)
    finally:
        await db.close()
    migrating = await with_connection(settings, lambda c: c.exec_driver_sql(sql).scalar())
    assert migrating == row["value"]
    return migrating


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """A second server, with a certificate for 127.0.0.1 that nobody has signed."""
    with Postgres() as server:
        data = server.sql(server.create(), "SHOW data_directory")
        request = (
            "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=pg"
        )
        command = [require("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=data, user=server._user, check=True, capture_output=True)
        server.sql(server.create(), "ALTER SYSTEM SET ssl = on")
        server.crash()
        server.start()
        server.certificate = f"{data}/server.crt"
        yield server


async def test_a_url_full_of_options_migrates(postgres):
    options = "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30"
    url = f"{postgres.create().replace('://', '+psycopg://')}?{options}&pgbouncer=true"
    await migrate(own_settings(url))
    assert await value_of(url, "to_regclass('taskloom.tasks') IS NOT NULL")


@pytest.mark.parametrize(
    ("option", "setting", "value"),
    [
        ("client_encoding=utf8", "application_name", "taskloom"),
        ("application_name=my%20shop", "application_name", "my shop"),
        ("fallback_application_name=shop", "application_name", "shop"),
        ("options=-c%20work_mem%3D7MB", "work_mem", "7MB"),
        ("options=-c+work_mem=7MB", "work_mem", "7MB"),
        ("work_mem=7MB", "work_mem", "7MB"),
    ],
)
async def test_the_server_gets_its_settings(postgres, option, setting, value):
    url = f"{postgres.create()}?{option}"
    assert await value_of(url, f"current_setting('{setting}')") == value


async def test_an_unknown_option_is_refused_by_name(postgres):
    with pytest.raises(Unavailable, match="conect_timeout"):
        await migrate(own_settings(f"{postgres.create()}?conect_timeout=3"))


@pytest.mark.parametrize("option", ["", "pgbouncer=true", "prepared_statement_cache_size=0"])
async def test_a_pooler_in_the_url_turns_prepared_statements_off(postgres, option):
    db = await connect(own_settings(f"{postgres.create()}?{option}"))
    prepared = await db.fetch("SELECT name FROM pg_prepared_statements")
    await db.close()
    assert bool(prepared) == (not option)


@pytest.mark.parametrize(
    ("options", "expected"),
    [("keepalives_interval=7&keepalives_count=3", (True, 7, 3)), ("keepalives=0", (False,))],
)
async def test_keepalives_reach_the_socket(postgres, options, expected):
    address = parse_postgres_url(f"{postgres.create()}?{options}")
    connection = await open_connection(address, prepare=False)
    option = connection.socket.getsockopt
    tcp = [option(socket.IPPROTO_TCP, name) for name in (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)]
    found = bool(option(socket.SOL_SOCKET, socket.SO_KEEPALIVE)), *tcp
    await connection.close()
    assert found[: len(expected)] == expected


async def test_hosts_that_are_down_silent_or_read_only_are_passed_over(postgres, other):
    url = postgres.create()
    name = url.rpartition("/")[2]
    other.sql(other.create(), f"CREATE DATABASE {name}")
    other.sql(other.create(), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ports = free_port(), silent.getsockname()[1], other.port, postgres.port
        hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
        options = "connect_timeout=1&target_session_attrs=read-write"
        url = f"postgresql://postgres@{hosts}/{name}?{options}"
        assert await value_of(url, "inet_server_port()") == postgres.port


async def test_random_load_balancing_reaches_each_host(postgres, other):
    hosts = f"127.0.0.1:{postgres.port},127.0.0.1:{other.port}"
    address = parse_postgres_url(f"postgresql://postgres@{hosts}?load_balance_hosts=random")
    reached = set()
    for _ in range(40):
        connection = await open_connection(address, prepare=False)
        reached.add(await connection.fetchval("SELECT inet_server_port()"))
        await connection.close()
    assert reached == {postgres.port, other.port}


async def test_the_systems_roots_verify_the_server(postgres, other, monkeypatch):
    url = f"{other.create()}?sslrootcert=system&ssl_max_protocol_version=TLSv1.2"
    version = "(SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid())"
    with pytest.raises(Unavailable, match="certificate verify failed"):
        await value_of(url, version)
    monkeypatch.setenv("SSL_CERT_FILE", other.certificate)
    assert await value_of(url, version) == "TLSv1.2"
    with pytest.raises(Unavailable, match="mismatch"):
        await value_of(url.replace("127.0.0.1", "localhost"), version)
    with pytest.raises(Unavailable, match="SSL"):
        await value_of(f"{postgres.create()}?sslrootcert=system", version)


async def test_a_file_of_roots_verifies_the_server(other):
    url = f"{other.create()}?ssl=verify-full&sslrootcert={other.certificate}"
    assert await value_of(url, "(SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid())")
    with pytest.raises(Unavailable, match="mismatch"):
        await value_of(url.replace("127.0.0.1", "localhost"), "1")
