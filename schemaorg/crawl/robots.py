"""What a site asks of crawlers: robots.txt (RFC 9309), and the directives of robots meta tags and X-Robots-Tag."""

import asyncio
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from protego import Protego

from schemaorg.crawl.http import ROBOT_NAME, Failed, TemporaryFailure

Address = IPv4Address | IPv6Address

_PARSED_BYTES = 512 * 1024  # what the RFC asks a crawler to parse
_USER_AGENT = re.compile(r"^[ \t]*user[- ]?agent[ \t]*[: \t][ \t]*([^\s#/;,(]+).*", re.IGNORECASE)
_DIRECTIVE_WITH_A_VALUE = re.compile(r"(?:max-[\w-]+|unavailable_after)\s*:\s*[\w-]*")
_WORD = re.compile(r"([a-z][\w-]*)\s*(:?)")  # a directive or, with the colon, a crawler's name


def parse_robots_txt(body: bytes) -> Protego:
    lines = body[:_PARSED_BYTES].decode("utf-8-sig", "replace").splitlines()
    return Protego.parse("\n".join(_USER_AGENT.sub(_whole_name, line) for line in lines))


def _whole_name(line: re.Match[str]) -> str:
    """Protego takes a group for any part of our name as ours, so every other crawler is given one unlike it."""
    name = line[1].lower()
    return f"User-agent: {name if name in (ROBOT_NAME, '*') else 'other'}"


def directives(lists: Iterable[str]) -> set[str]:
    """The directives for us in some meta tags' or headers' values. `otherbot: noindex, nofollow` has none."""
    found: set[str] = set()
    for text in lists:
        is_for_us = True
        for word, colon in _WORD.findall(_DIRECTIVE_WITH_A_VALUE.sub("", text.lower())):
            if colon:
                is_for_us = word == ROBOT_NAME
            elif is_for_us:
                found.update(("noindex", "nofollow") if word == "none" else (word,))
    return found


async def checked_address(url: str, site: str) -> str:
    """The IP address of `url`, to which the robots.txt of another host, `site`, redirects."""
    targets, own = await _addresses(url), await _addresses(site)
    if not all(may_follow_to(target, own) for target in targets):
        raise Failed(f"redirects to a private address, {url}")
    return str(targets[0])


def may_follow_to(target: Address, site: list[Address]) -> bool:
    """A public site leads us only to public addresses, and no site to a link-local one."""
    if isinstance(target, IPv6Address) and target.ipv4_mapped:
        target = target.ipv4_mapped
    if target.is_link_local:
        return False
    return target.is_global or not any(address.is_global for address in site)


async def _addresses(url: str) -> list[Address]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(urlsplit(url).hostname, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise TemporaryFailure("unknown host") from None
    return [ip_address(entry[4][0]) for entry in found]
