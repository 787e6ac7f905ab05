"""Opening hours as text, and the dates of events that repeat."""

from datetime import date, timedelta

import pytest

from askschema.values.hours import show_hours
from schemaorg.inference.schedules import occurrences
from schemaorg.inference.written_hours import read_hours


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mo,We 09:00-12:00", "Mon 9 am to noon; Wed 9 am to noon"),
        ("Sa-Mo 22:00-02:00", "Mon 10 pm to 2 am; Sat–Sun 10 pm to 2 am"),
        ("Tu 09:00-12:00, 13:00-17:00; Su closed", "Tue 9 am to noon and 1 pm to 5 pm"),
        ("Mo-Sa 11:00-14:30; 17:00-22:00", "Mon–Sat 11 am to 2:30 pm and 5 pm to 10 pm"),
        ("Monday 9am - 5:30pm, Friday 5-10pm", "Mon 9 am to 5:30 pm; Fri 5 pm to 10 pm"),
        ("Sa-Su 10:00-23:59, closed Sunday", "Sat 10 am to midnight"),
        ("Monday - Closed; Tuesday - 9am to 5pm", "Tue 9 am to 5 pm"),
        ("Mo -; Tu 0900-1700; We 00:00-00:00", "Tue 9 am to 5 pm"),
        ("Lunes a Viernes de 9:00 a 18:00", "Mon–Fri 9 am to 6 pm"),
        ("Mo: Ruhetag; Di-So 11-22 Uhr", "Tue–Sun 11 am to 10 pm"),
        ("Sa-Su", "Sat–Sun all day"),
        ("24/7", "every day all day"),
        ("Mo 9-5", "Mon 9 am to 5 pm"),
        ("Mo 10:00-02:00", "Mon 10 am to 2 am"),
        ("Mo 11:00-2:00", ""),
        ("Mo 09:00-05:00", ""),
        ("Mo 17:00-11:00", ""),
        ("Jun-Aug Mo-Fr 09:00-17:00", ""),
        ("We open by appointment", ""),
    ],
)
def test_hours_are_read_as_a_person_would_or_not_at_all(text, expected):
    assert "; ".join(show_hours(read_hours(text))) == expected


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ({"repeatFrequency": "P2W", "byDay": ["Monday", "FR"], "endDate": "2027-01-20"}, ["01-04", "01-08", "01-18"]),
        ({"repeatFrequency": "Daily", "repeatCount": 3, "exceptDate": "2027-01-05"}, ["01-04", "01-06"]),
        ({"byDay": "-1SU", "endDate": "2027-03-01"}, ["01-31", "02-28"]),
        ({"repeatFrequency": "P1M", "byMonthDay": [1, 15], "endDate": "2027-02-10"}, ["01-15", "02-01"]),
        ({}, ["01-04"]),
        ({"repeatFrequency": "now and then"}, []),
        ({"byMonth": 2, "byMonthDay": 31}, []),
    ],
)
def test_a_schedule_gives_dates(rule, days):
    found = occurrences({"eventSchedule": {"startDate": "2027-01-04"} | rule})
    assert [start.removeprefix("2027-") for start, _ in found] == days


def test_a_schedule_with_no_end_runs_on_from_today():
    rule = {"startDate": "2001-01-01", "byDay": "Friday", "startTime": "22:00", "endTime": "01:00"}
    found = occurrences({"eventSchedule": rule})
    assert found[0].start < date.today().isoformat() < (date.today() + timedelta(700)).isoformat() < found[-1].start
    assert date.fromisoformat(found[0].end[:10]).weekday() == 5
