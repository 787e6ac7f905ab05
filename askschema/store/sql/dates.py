"""SQL that compares dates. A date is the seconds from `value` up to `until`."""

from askschema.store.sql.context import Context
from askschema.store.sql.values import Parts
from askschema.thingtalk import ast
from askschema.values.intervals import DAY, day_of, interval_of, looking_ahead

_SMALL_HOURS = 6 * 3600  # an event that ends in them belongs to the night before
# A stored year, month or day passes only where all of it does.
_COMPARISONS = {
    ">=": "{a[value]} >= {b[value]}",
    "<=": "{a[until]} <= {b[until]}",
    ">": "{a[value]} >= {b[until]}",
    "<": "{a[until]} <= {b[value]}",
    "==": "{a[value]} >= {b[value]} AND {a[until]} <= {b[until]}",
    "<>": "({a[until]} <= {b[value]} OR {a[value]} >= {b[until]})",
}


def compare(operator: str, left: Parts, right: Parts) -> str:
    return _COMPARISONS[operator].format(a=left, b=right)


def whole_day(date: Parts) -> Parts:
    """A moment, widened to its day. A month or a year stays as it is."""
    start = f"({date['value']} - ({date['value']} % {DAY} + {DAY}) % {DAY})"  # also before 1970
    return {"value": start, "until": f"greatest({date['until']}, {start} + {DAY})"}


def _has_time(date: Parts) -> str:
    return f"{date['until']} - {date['value']} < {DAY}"


def minute_of_day(date: Parts) -> str:
    return f"(CASE WHEN {_has_time(date)} THEN {date['value']} % {DAY} // 60 END)"


def compare_moment(context: Context, operator: str, date: Parts, moment: ast.Value) -> str:
    """`operator` may also be <, > or <>. An event's start has the parts `ends` and `lapses` too."""
    if "ends" not in date:
        return compare(operator, date, _moment_parts(context, operator, date, moment))
    moment = looking_ahead(moment, context.now)
    is_vague = f"{date['until']} - {date['value']} > {DAY}"  # known only to its month or year
    whole = compare(operator, date, _moment_parts(context, operator, date, moment))
    return f"if({is_vague}, {whole}, {_is_on(context, operator, date, moment)})"


def _moment_parts(context: Context, operator: str, date: Parts, moment: ast.Value) -> Parts:
    exact, day = interval_of(moment, context.now), day_of(moment, context.now)
    is_equality = operator in ("==", "<>")
    start, end = (context.bind(second) for second in (day if is_equality else exact).seconds)
    if exact.unit == "s" and not is_equality:  # a date with no time is compared with the instant's day
        start = f"if({_has_time(date)}, {start}, {context.bind(day.seconds[0])})"
        end = f"if({_has_time(date)}, {end}, {context.bind(day.seconds[1])})"
    return {"value": start, "until": end}


def _is_on(context: Context, operator: str, event: Parts, moment: ast.Value) -> str:
    """An event passes if any of it does, but it is only "after" a moment if it starts after it."""
    starts, ends = event["value"], event["ends"]
    if isinstance(moment, ast.Now):
        now = context.second
        is_over = f"{event['lapses']} <= {now}"
        under_way = f"({starts} <= {now} AND {now} < {ends})"
        forms = {"==": under_way, "<>": f"NOT {under_way}", ">": f"{starts} > {now}", ">=": f"NOT {is_over}"}
        return forms.get(operator, is_over)
    first, last = (day_of if operator in ("==", "<>") else interval_of)(moment, context.now).seconds
    if first % DAY == 0:
        ends = f"greatest({starts} + 1, {ends} - {_SMALL_HOURS})"
    reaches, begun = f"{ends} > {context.bind(first)}", f"{starts} < {context.bind(last)}"
    forms = {
        ">=": reaches,
        "<=": begun,
        ">": f"NOT {begun}",
        "<": f"{starts} < {context.bind(first)}",
        "==": f"({reaches} AND {begun})",
        "<>": f"NOT ({reaches} AND {begun})",
    }
    return forms[operator]
