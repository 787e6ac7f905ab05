import gzip
import ipaddress
import socket
import ssl
import subprocess
import sys
import threading
from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from askschema.errors import AskSchemaError
from schemaorg import limits
from schemaorg.crawl.scope import CrawlPlan, start_url
from tests.schemaorg.crawl.local_site import LocalSite, Reply, links, redirect, sitemap


def test_sitemaps_links_robots_and_patterns(site, run):
    site.routes = {
        "/robots.txt": f"User-agent: *\nDisallow: /shop/private\nSitemap: {site.url}/index.xml",
        "/index.xml": sitemap(f"{site.url}/a.xml.gz", f"{site.url}/b.txt", f"{site.url}/index.xml", index=True),
        "/a.xml.gz": gzip.compress(sitemap(f"{site.url}/shop/a?x=1&amp;y=2", f"{site.url}/shop/private").encode()),
        "/b.txt": f"{site.url}/shop/b\n",
        "/": links("shop/c#top", "/shop/c?utm_source=x", "/blog", "/shop/c/print", "/shop/c.pdf", "/shop/old"),
        "/shop/c": '<base href="/shop/deep/"><A HREF=d>d</A><a rel="nofollow" href="/shop/cart">',
        "/shop/old": redirect("/shop/new"),
    }
    site.otherwise = "<p>A page"
    pages, summary = run(site.url, include=("/shop/",), exclude=("/shop/*/print$",))
    assert pages == {"/", "/shop/a?x=1&y=2", "/shop/b", "/shop/c", "/shop/deep/d", "/shop/new"}
    reasons = ("blocked by robots.txt", "not included", "excluded", "not a page", "redirects to another page")
    assert summary.skipped == dict.fromkeys(reasons, 1)
    assert "/shop/private" not in site.paths()
    assert len(set(site.paths())) == len(site.paths())
    assert all(hit.agent.startswith("askschema/") for hit in site.hits)


def test_it_never_leaves_the_site(site, run, tmp_path):
    (tmp_path / "local.html").write_text("<p>A local file")
    local = (tmp_path / "local.html").as_uri()
    with LocalSite() as other:
        site.routes = {
            "/robots.txt": f"Sitemap: {other.url}/map.xml\nSitemap: {site.url}/map.xml",
            "/map.xml": sitemap(f"{other.url}/listed", local),
            "/": links(f"{other.url}/linked", local, "/away", "/file", "/meta", "http://[broken"),
            "/away": redirect(f"{other.url}/moved"),
            "/file": redirect(local),
            "/meta": f'<meta http-equiv="refresh" content="0; url={other.url}/meta">',
        }
        assert run(site.url)[0] == {"/", "/meta"}
        with pytest.raises(AskSchemaError, match=f"(?s)give its URL.*{other.url}/moved"):
            run(f"{site.url}/away", "second")
        assert not other.hits


def test_https_and_www_are_the_same_site_but_a_port_or_subdomain_is_not():
    plan = CrawlPlan((start_url("HTTP://Shop.Example:80"),))
    hosts = ("www.shop.example", "shop.example", "shop.example:8080", "cdn.shop.example", "shop.example.example")
    assert [plan.refusal(f"https://{host}/", is_link=True) is None for host in hosts] == [True, True] + [False] * 3


def test_slow_failing_looping_and_huge_pages_cost_only_themselves(site, run):
    over, flaky = threading.Event(), iter([Reply(500), "<p>Back"])
    bomb = gzip.compress(bytes(limits.MAX_SITEMAP_BYTES + 1), 1)
    site.routes = {
        "/sitemap.xml": bomb,
        "/": links("/slow", "/broken", "/flaky", "/loop", "/huge", "/bomb", "/gone", "/trap/"),
        "/slow": lambda _: str(over.wait(20)),
        "/broken": Reply(500),
        "/flaky": lambda _: next(flaky),
        "/loop": redirect("/loop"),
        "/huge": Reply(headers=(("Content-Length", str(limits.MAX_PAGE_BYTES + 1)),)),
        "/bomb": Reply(200, bomb, (("Content-Encoding", "gzip"),)),
        "/gone": Reply(404),
        "/robots.txt": Reply(404),
    }
    site.otherwise = links("trap/")
    pages, summary = run(site.url, timeout=1)
    over.set()
    assert pages == {"/", "/flaky", "/trap/", "/trap/trap/", "/trap/trap/trap/"}
    assert summary.failed == {"timed out": 1, "HTTP 500": 1, "HTTP 404": 1, "redirect loop": 1}
    assert summary.skipped == {"too large": 3, "endless URL": 1}


def test_the_page_limit_ends_an_endless_site(site, run):
    site.otherwise = lambda path: links(*(f"/{path[1:]}{n}" for n in range(3)))
    pages, summary = run(site.url, max_pages=15)
    assert len(pages) == 15
    assert summary.skipped["over the page limit"] > 0


def test_crawl_delay_and_retry_after(site, run):
    busy = iter([Reply(429, headers=(("Retry-After", "1"),)), "<p>Now"])
    site.routes = {"/robots.txt": "User-agent: askschema\nCrawl-delay: 0.3", "/": links("/a", "/b"), "/b": "<p>B"}
    site.routes["/a"] = lambda _: next(busy)
    assert run(site.url)[0] == {"/", "/a", "/b"}
    hits = site.hits[1:]
    assert hits[-1].time - hits[0].time > 0.3 * (len(hits) - 1)
    assert all(after.time - hit.time >= 1 for hit, after in pairwise(hits) if hit.status == 429)


@pytest.mark.parametrize(
    ("robots", "message"),
    [
        ("User-agent: *\nDisallow: /", "Allow the user agent askschema in robots.txt"),
        (Reply(500), "robots.txt: HTTP 500"),
        (Reply(503, headers=(("Retry-After", "7200"),)), "a pause of 120 minutes"),
    ],
)
def test_an_empty_result_is_explained(site, run, robots, message):
    site.routes = {"/robots.txt": robots, "/": "<p>Home"}
    with pytest.raises(AskSchemaError, match=message):
        run(site.url)
    assert set(site.paths()) == {"/robots.txt"}


def test_a_site_that_is_down(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(AskSchemaError, match="connection refused"):
            run(f"http://127.0.0.1:{closed.getsockname()[1]}")


def test_certificates_are_verified(run, tmp_path, monkeypatch):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    start, end = (datetime.now() + timedelta(days) for days in (-2, 2))
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, start, end).add_extension(address, False)
    pem, encoding = tmp_path / "site.pem", serialization.Encoding.PEM
    secret = key.private_bytes(encoding, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    pem.write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(encoding) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with LocalSite(tls) as site:
        site.routes["/"] = "<p>Home"
        with pytest.raises(AskSchemaError, match="untrusted TLS certificate"):
            run(site.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert run(site.url)[0] == {"/"}


def test_a_killed_crawl_resumes(site, run, tmp_path):
    reached, killed = threading.Event(), threading.Event()
    site.routes = {"/": links("/1")} | {f"/{n}": links(f"/{n + 1}") for n in range(1, 20)}
    site.routes["/10"] = lambda _: (reached.set(), killed.wait(30), links("/11"))[-1]
    script = "import sys; from pathlib import Path; from schemaorg.crawl.crawl import crawl, CrawlPlan\n"
    script += "crawl(CrawlPlan((sys.argv[1],)), Path('crawl'), Path('work'))"
    with subprocess.Popen(
        [sys.executable, "-c", script, site.url + "/"], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        assert reached.wait(30)
        process.kill()
    killed.set()
    assert len(run(site.url)[0]) == 20
    assert all(site.paths().count(f"/{n}") == 1 for n in range(1, 10))


def test_a_recrawl_is_conditional_and_never_loses_pages_silently(site, run):
    site.routes = {"/": links(*"abcdef")} | {f"/{name}": f"<p>{name}" for name in "abcdef"}
    run(site.url)
    site.routes |= {"/a": "<p>Changed", "/b": Reply(500), "/c": Reply(410)}
    pages, summary = run(site.url, "second", previous="crawl")
    assert pages == {"/", "/a", "/b", "/d", "/e", "/f"}
    assert (summary.fetched, summary.unchanged, summary.kept) == (1, 4, 1)
    site.routes = {"/": "<p>Down for maintenance"}
    with pytest.raises(AskSchemaError, match="found 1 pages, where the last found 5"):
        run(site.url, "third", previous="second")
