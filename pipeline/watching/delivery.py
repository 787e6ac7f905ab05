"""Send a message to a webhook or by mail. No error repeats a target, which may hold a secret."""

import logging
from urllib.parse import urlsplit

import apprise
import httpx2

from askschema.errors import AskSchemaError
from pipeline.watching.ledger import Message

TIMEOUT_SECONDS = 30
_WEBHOOKS = ("http", "https")
# Apprise's other services read markup and mentions in a message, so a site's text would not stay text there.
_APPRISE = ("mailto", "mailtos", "json", "jsons")
_TARGETS = "Give a webhook's https://... address, or mailtos://USER:PASSWORD@HOST?from=ADDRESS&to=ADDRESS."


class DeliveryError(AskSchemaError):
    pass


def shown_target(target: str) -> str:
    """A target without its secrets: its scheme and host."""
    try:
        address = urlsplit(target)
    except ValueError:
        return "its target"
    return f"{address.scheme}://{address.hostname}" if address.scheme in (*_WEBHOOKS, *_APPRISE) else "its target"


def check_target(target: str) -> None:
    scheme = target.partition("://")[0].lower()
    try:
        is_valid = bool(httpx2.URL(target).host) if scheme in _WEBHOOKS else scheme in _APPRISE and _service(target)
    except httpx2.InvalidURL:
        is_valid = False
    if not is_valid:
        raise DeliveryError(f"The target is neither a webhook nor a mail server. {_TARGETS}")


def deliver(message: Message, target: str) -> None:
    check_target(target)
    if target.partition("://")[0].lower() in _WEBHOOKS:
        _post(message, target)
    elif not (service := _service(target)) or not service.notify(body=message.message, title=message.title):
        raise DeliveryError("it can't be reached, or refused the message")


def _post(message: Message, url: str) -> None:
    logging.getLogger("httpx2").setLevel(logging.WARNING)  # below that, it logs each request's address
    try:
        with httpx2.stream("POST", url, json=message.model_dump(), timeout=TIMEOUT_SECONDS) as reply:
            if not reply.is_success:
                raise DeliveryError(f"it answered with HTTP {reply.status_code}")
    except (httpx2.HTTPError, UnicodeError) as error:
        raise DeliveryError(f"it can't be reached ({type(error).__name__})") from None


def _service(target: str) -> apprise.NotifyBase | None:
    logging.getLogger("apprise").disabled = True  # it quotes the addresses that it can't read
    service = apprise.Apprise.instantiate(target)
    if service:
        service.notify_format = apprise.NotifyFormat.TEXT
    return service
