"""Settings that Luigi's defaults get wrong for a build. A user's own luigi.cfg still wins."""

import logging

import luigi

from askschema.errors import AskSchemaError

DEFAULTS: dict[str, dict[str, object]] = {
    "retcode": {"task_failed": 1, "missing_data": 1, "scheduling_error": 1, "not_run": 1, "unhandled_exception": 1},
    "core": {"log_level": "INFO", "no_lock": True},  # stages take their own locks
    "worker": {"wait_interval": 0.2, "wait_jitter": 0.1, "check_unfulfilled_deps": False},
}
_RAISED = f"\n{AskSchemaError.__module__}.{AskSchemaError.__name__}: "


def apply_defaults() -> None:
    config = luigi.configuration.get_config()
    for section, options in DEFAULTS.items():
        for option, value in options.items():
            if not config.has_option(section, option):
                config.set(section, option, str(value))
    logging.getLogger("luigi-interface").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Log an error that the user can act on as its message alone."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, AskSchemaError):
        record.msg, record.args, record.exc_info = "%s", (error,), None
    elif _RAISED in (text := record.getMessage()):  # while scheduling, Luigi logs a traceback as text
        record.msg, record.args = "%s", (text.rpartition(_RAISED)[2].strip(),)
    return True
