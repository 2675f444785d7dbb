from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from taskloom_contract.errors import InvalidRequest
from taskloom_service.schedules.cron import Cron


def ticks(expression, zone, start, count):
    cron, time, found = Cron(expression, zone), datetime.fromisoformat(start).timestamp(), []
    for _ in range(count):
        time = cron.after(time)
        found.append(datetime.fromtimestamp(time, ZoneInfo(zone)).strftime("%d %H:%M%z"))
    return found


def test_a_daily_tick_keeps_its_local_time_when_the_clocks_change():
    found = ticks("0 9 * * *", "Europe/Berlin", "2027-03-27T00:00Z", 2)
    assert found == ["27 09:00+0100", "28 09:00+0200"]


def test_a_time_that_spring_skips_ticks_right_after_the_gap():
    found = ticks("30 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", 2)
    assert found == ["28 03:00+0200", "29 02:30+0200"]


def test_a_time_that_autumn_repeats_ticks_once():
    found = ticks("30 1 * * *", "America/New_York", "2027-11-07T00:00Z", 2)
    assert found == ["07 01:30-0400", "08 01:30-0500"]


def test_no_tick_lies_in_the_past_during_the_repeated_hour():
    assert ticks("30 1 * * *", "America/New_York", "2027-11-07T01:10-05:00", 1) == ["08 01:30-0500"]


def test_an_hourly_tick_comes_in_both_passes_of_the_repeated_hour():
    found = ticks("0 * * * *", "America/New_York", "2027-11-07T00:30-04:00", 3)
    assert found == ["07 01:00-0400", "07 01:00-0500", "07 02:00-0500"]


@pytest.mark.parametrize(
    ("expression", "plain"),
    [
        ("@hourly", "0 * * * *"),
        ("@daily", "0 0 * * *"),
        (" @Midnight ", "0 0 * * *"),
        ("@weekly", "0 0 * * 0"),
        ("@monthly", "0 0 1 * *"),
        ("@yearly", "0 0 1 1 *"),
        ("@annually", "0 0 1 1 *"),
        ("0 9 * * SAT-SUN", "0 9 * * 0,6"),
        ("0 9 * * mon-sun", "0 9 * * *"),
        ("0 9 * * Fri-Mon,wed", "0 9 * * 0,1,3,5,6"),
        ("0 9 * * FRI-TUE/2", "0 9 * * 0,2,5"),
        ("0 9 * * SUN-SUN", "0 9 * * 0"),
        ("0 9 * * 7", "0 9 * * 0"),
        ("0 9 * * 5-7", "0 9 * * 0,5,6"),
        ("0 9 * * 7-2", "0 9 * * 0,1,2"),
        ("0 9 * * 7#2", "0 9 * * 0#2"),
        ("0 9 * * 7L", "0 9 * * 0L"),
        ("0 9 * * Monday,Thurs", "0 9 * * 1,4"),
        ("0 9 1 NOV-February *", "0 9 1 1,2,11,12 *"),
        ("0 22-2 * * *", "0 0,1,2,22,23 * * *"),
        ("0\t9 ? * MON", "0 9 * * 1"),
        ("30 0 9 * * SAT-SUN", "30 0 9 * * 0,6"),
    ],
)
def test_each_way_to_write_a_time_ticks_as_its_plain_form(expression, plain):
    def times(cron):
        cron.check(time := 1.8e9)
        return [time := cron.after(time) for _ in range(15)] + [cron.back(time, 3)]

    assert times(Cron(expression, "Europe/Berlin")) == times(Cron(plain, "Europe/Berlin"))


@pytest.mark.parametrize(
    ("expression", "remedy"),
    [("@reboot", "@hourly"), ("@every 5m", "@hourly"), ("CRON_TZ=UTC 0 9 * * *", "`timezone`")],
)
def test_a_form_that_means_nothing_here_is_refused_with_what_to_write(expression, remedy):
    with pytest.raises(InvalidRequest, match=remedy):
        Cron(expression, "UTC").check(1.8e9)


@pytest.mark.parametrize(
    "expression",
    [
        "daily",
        "61 * * * *",
        "* * * *",
        "0 0 30 2 *",
        "0 0 */31 2 1#2",
        "0 0 * * 1#2/3",
        "*/0 * * * *",
        "0 0 * * 8-1",
        "0 0 * * SAT-SUN/0",
        "0 0 * * MONKEY",
        "0 0 * MON *",
        "0 0 12 ? * 2",
    ],
)
def test_an_expression_that_gives_no_tick_is_refused(expression):
    with pytest.raises(InvalidRequest, match="MON-FRI"):
        Cron(expression, "UTC").check(1.8e9)


@pytest.mark.parametrize("zone", ["Berlin", "Europe", "../UTC", "localtime"])
def test_an_unknown_time_zone_is_refused(zone):
    with pytest.raises(InvalidRequest, match="Europe/Berlin"):
        Cron("* * * * *", zone).check(1.8e9)
