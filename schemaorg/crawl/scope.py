"""What a crawl is asked to do, and which URLs that covers."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urljoin, urlsplit

from w3lib.url import safe_url_string

from askschema.errors import AskSchemaError

MAX_URL_LENGTH = 2000
_DEFAULT_PORTS = {"http": 80, "https": 443}
_MAX_SEGMENT_REPEATS = 3
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid|replytocom)=", re.IGNORECASE)
_NOT_PAGES = re.compile(
    r"\.(?:avif|bmp|css|csv|dmg|docx?|eot|epub|exe|gif|gz|ico|ics|jpe?g|m4[av]|mov|mp[34]|ogg|otf|pdf|png|pptx?|rar"
    r"|rss|svg|tar|tiff?|ttf|wav|web[mp]|woff2?|xlsx?|zip)$",
    re.IGNORECASE,
)


def clean_url(url: str, base: str = "") -> str | None:
    """An absolute http or https URL with no fragment, credentials or tracking. None for anything else."""
    try:
        parts = urlsplit(safe_url_string(urljoin(base, url.strip())))
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host += f":{port}"
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return f"{parts.scheme}://{host}{parts.path or '/'}{'?' if query else ''}{query}"


def page_key(url: str) -> str:
    """A clean URL without what doesn't change the site: its scheme and www."""
    return url.partition("://")[2].removeprefix("www.")


def site_of(url: str) -> str:
    return page_key(url).partition("/")[0]


def origin_of(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def start_url(source: str) -> str:
    url = clean_url(source)
    if url is None:
        raise AskSchemaError(f"{source} can't be crawled. Give an http or https URL, or the path of a file.")
    if urlsplit(source).username:
        raise AskSchemaError(f"The URL for {site_of(url)} holds a password. Only public pages are crawled; remove it.")
    return url


def _matches(pattern: str, url: str) -> bool:
    """Whether the pattern occurs in the URL. `*` stands for anything, and a closing `$` for the end."""
    rest = url + "\n"  # a line break stands for the end
    if pattern.endswith("$"):
        pattern = pattern[:-1] + "\n"
    for piece in pattern.split("*"):
        if piece not in rest:
            return False
        rest = rest[rest.index(piece) + len(piece) :]
    return True


@dataclass(frozen=True)
class CrawlPlan:
    urls: tuple[str, ...]
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_pages: int = 10_000
    delay: float = 0  # the least time between two requests to a site, in seconds
    timeout: float = 30  # for one whole response
    keep_days: float = 14  # how long a page that can't be read keeps its last copy

    @cached_property
    def sites(self) -> frozenset[str]:
        return frozenset(map(site_of, self.urls))

    def coverage(self) -> list[object]:
        """What decides which pages are fetched."""
        return [list(self.urls), list(self.include), list(self.exclude), self.max_pages]

    def refusal(self, url: str, *, is_link: bool) -> str | None:
        """Why a clean URL is not to be fetched. Start URLs, sitemaps and redirects only have to be on the site."""
        if site_of(url) not in self.sites:
            return "on another site"
        path = urlsplit(url).path
        repeats = Counter(segment for segment in path.split("/") if segment and not segment.isdecimal())
        if len(url) > MAX_URL_LENGTH or max(repeats.values(), default=0) > _MAX_SEGMENT_REPEATS:
            return "endless URL"
        if not is_link:
            return None
        if _NOT_PAGES.search(path):
            return "not a page"
        if self.excludes(url):
            return "excluded"
        if self.include and not any(_matches(pattern, url) for pattern in self.include):
            return "not included"
        return None

    def excludes(self, url: str) -> bool:
        return url not in self.urls and any(_matches(pattern, url) for pattern in self.exclude)
