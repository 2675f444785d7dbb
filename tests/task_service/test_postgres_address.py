import pytest

from taskloom.in_process.database import own_settings
from taskloom_contract.errors import ConfigError
from taskloom_service.postgres_address import parse_postgres_url
from taskloom_service.settings import without_password


def read(url):
    return parse_postgres_url(own_settings(url).database_url)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:a%23b+c@db:6432/shop",
        "postgresql+psycopg2://me:a#b+c@db:6432/shop",
        "postgresql+asyncpg://me:a%23b%2Bc@db/shop?port=6432",
        "postgis://other@elsewhere/x?host=db&port=6432&user=me&password=a%23b+c&dbname=shop",
        "postgresql://me:a%23b+c@/shop?host=db:6432",
        "postgresql://me:a%23b+c@name:6432/shop?hostaddr=db&sslcompression=0&gssencmode=disable",
        "host=db port = 6432 user=me password='a#b+c' dbname=shop",
    ],
)
def test_each_way_to_write_an_address_means_the_same(url):
    address = read(url)
    assert address.hosts == [("db", 6432)]
    assert address.driver_options == {"user": "me", "password": "a#b+c", "dbname": "shop"}
    assert address.server_settings == {"application_name": "taskloom"}
    assert "a#b" not in repr(address)


@pytest.mark.parametrize(
    ("rest", "hosts"),
    [
        ("a:1,[::1]:2,c/d", [("a", 1), ("::1", 2), ("c", None)]),
        ("/d?host=a,b&port=7", [("a", 7), ("b", 7)]),
        ("/d?host=a:1&host=b:2", [("a", 1), ("b", 2)]),
        ("%2Frun%2Fpg/d", [("/run/pg", None)]),
        ("/d?host=/cloudsql/p:r:1", [("/cloudsql/p:r:1", None)]),
        ("", [(None, None)]),
    ],
)
def test_hosts_are_listed_with_their_ports(rest, hosts):
    assert read(f"postgresql://{rest}").hosts == hosts


def test_a_service_gives_the_options_that_the_url_does_not(tmp_path, monkeypatch):
    (file := tmp_path / "services").write_text("[shop]\nhost=db\nport=1\nconnect_timeout=9\n")
    monkeypatch.setenv("PGSERVICEFILE", str(file))
    address = read("postgresql://?service=shop&port=2")
    assert (address.hosts, address.timeout_s) == ([("db", 2)], 9)
    with pytest.raises(ConfigError, match="`service`"):
        read("postgresql://?service=other")


@pytest.mark.parametrize(
    "option",
    [
        "channel_binding=require", "gssencmode=require", "require_auth=scram-sha-256",
        "requirepeer=postgres", "sslcrldir=/crl", "sslcertmode=require", "sslsni=0",
        "replication=database", "target_session_attrs=standby", "sslmode=verify_full",
        "sslrootcert=system&sslmode=require", "hostaddr=127.0.0.1&sslmode=verify-full",
        "connect_timeout=soon", "keepalives_idle=1.5", "pgbouncer=maybe", "schema=public",
        "port=1,2",
    ],
)  # fmt: skip
def test_an_option_that_cannot_be_honoured_is_refused_by_name(option):
    with pytest.raises(ConfigError, match=f"DATABASE_URL.*`{option.partition('=')[0]}") as caught:
        read(f"postgresql://me:hush@db/shop?{option}")
    assert "hush" not in str(caught.value)


def test_a_demand_in_the_environment_is_refused_too(monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(ConfigError, match="PGCHANNELBINDING"):
        read("postgresql://db/shop")
    assert read("postgresql://db/shop?channel_binding=prefer").hosts == [("db", None)]


@pytest.mark.parametrize("url", ["mysql://db/x", "postgresql://me:hush/x@db", "postgresql://db:0"])
def test_what_is_no_address_is_refused_without_its_password(url):
    with pytest.raises(ConfigError, match="USER:PASSWORD") as caught:
        read(url)
    assert "hush" not in str(caught.value)


def test_a_password_among_the_options_is_not_shown():
    assert without_password("postgresql://db/shop?password=a@hush") == "postgresql://db/shop"


def test_sqlite_may_name_sqlalchemys_driver():
    assert own_settings("sqlite+aiosqlite:///a.db").database_url == "sqlite:///a.db"
