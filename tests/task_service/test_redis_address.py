import pytest

from taskloom.in_process.database import own_settings
from taskloom_contract.errors import ConfigError
from taskloom_service.redis_address import parse_redis_url
from taskloom_workers.celery.broker import create_celery


def settings(url):
    return own_settings("sqlite:///unused.db", redis_url=url)


def test_a_sentinel_url_names_the_sentinels_the_master_and_both_logins():
    address = parse_redis_url("redis+sentinel://me:p%40ss@a,[::1]:7/main/2?sentinel_password=x+y")
    assert address.hosts == [("a", 26379), ("::1", 7)]
    assert (address.master, address.db) == ("main", 2)
    assert (address.username, address.password) == ("me", "p@ss")
    assert address.sentinel_login == {"password": "x+y"}
    assert "p@ss" not in repr(address)


@pytest.mark.parametrize(
    ("query", "demand", "checks_name"),
    [
        ("", "required", True),
        ("?ssl_check_hostname=false", "required", False),
        ("?ssl_cert_reqs=CERT_NONE", "none", False),
    ],
)
def test_celery_verifies_tls_unless_the_url_says_otherwise(query, demand, checks_name):
    connection = create_celery(settings(f"rediss://:a%3Bb%2F@host{query}")).connection_for_write()
    assert connection.ssl == {"ssl_cert_reqs": demand, "ssl_check_hostname": checks_name}
    assert (connection.hostname, connection.password) == ("host", "a;b/")


@pytest.mark.parametrize(
    ("url", "remedy"),
    [
        ("sentinel://:hunter2@a:26379", r"redis\+sentinel://"),
        ("redis+sentinel://:hunter2@a:26379", "/MASTER/0"),
        ("redis://:hunter2@a,b/0", r"redis\+sentinel://"),
        ("redis+cluster://:hunter2@a/0", "cannot use Redis Cluster"),
        ("redis://:hunter2@a:99999/0", "HOST:PORT"),
        ("redis://:hunter2/@a/0", "percent-encoded"),
        ("redis://:hunter2@a/0?ssl_cert_reqs=none", "with rediss"),
        ("rediss://:hunter2@a/0?ssl_cert_reqs=maybe", "required or none"),
        ("rediss://:hunter2@a/0?ssl_ca_certs=/no/such/file", "ssl_ca_certs cannot be read"),
    ],
)
def test_a_wrong_url_is_refused_with_the_remedy_and_without_its_password(url, remedy):
    with pytest.raises(ConfigError, match=f"TASKLOOM_REDIS_URL is not valid.*{remedy}") as raised:
        settings(url)
    assert "hunter2" not in raised.value.message
