"""What a site asks of crawlers: robots.txt, robots meta tags, X-Robots-Tag and feeds."""

from ipaddress import ip_address

import pytest

from askschema.errors import AskSchemaError
from schemaorg.crawl.robots import may_follow_to
from tests.schemaorg.crawl.local_site import LocalSite, Reply, links, redirect


def test_meta_tags_and_headers_are_lists_of_directives(site, run):
    def meta(content, name="robots"):
        return lambda path: f'<meta name="{name}" content="{content}">' + links(f"{path}/next")

    def header(*values):
        return lambda path: Reply(200, links(f"{path}/next"), tuple(("X-Robots-Tag", value) for value in values))

    allowed = {
        "/previews": meta("index, follow, max-image-preview:none"),
        "/spaced": meta("max-image-preview: none"),
        "/other-meta": meta("none", "otherbot"),
        "/other-header": header("otherbot: noindex, nofollow"),
    }
    not_followed = {
        "/meta": meta("max-snippet:-1,NOFOLLOW"),
        "/our-meta": meta("nofollow", "AskSchema"),
        "/header": header("otherbot: noindex", "max-snippet: 20, nofollow"),
        "/our-header": header("askschema: nofollow"),
    }
    not_indexed = {"/noindex": meta("noindex"), "/noindex-header": header("noindex"), "/none": header("none")}
    site.routes = allowed | not_followed | not_indexed
    site.routes["/"] = links(*site.routes)
    site.otherwise = lambda path: "<p>Next" if path.endswith("/next") else Reply(404)
    expected = {"/", *allowed, *not_followed, *(f"{path}/next" for path in (*allowed, "/noindex", "/noindex-header"))}
    pages, summary = run(site.url)
    assert (pages, summary.skipped) == (expected, {"marked noindex": 3})
    assert run(site.url, "second", previous="crawl")[0] == expected


@pytest.mark.parametrize(
    ("agent", "page"), [("Ask", "/a"), ("schema", "/a"), ("askschema-news", "/a"), ("AskSchema/0.3", "/b")]
)
def test_a_group_is_ours_by_its_whole_name(site, run, agent, page):
    site.routes = {"/robots.txt": f"User-agent: {agent}\nDisallow: /a\n\nUser-agent: *\nDisallow: /b"}
    site.routes |= {"/": links("/a", "/b"), "/a": "<p>A", "/b": "<p>B"}
    assert run(site.url)[0] == {"/", page}


def test_robots_txt_on_another_host_rules_the_first(site, run):
    with LocalSite() as other:
        other.routes = {"/robots.txt": redirect("/rules.txt"), "/rules.txt": "User-agent: *\nDisallow: /a"}
        site.routes = {"/robots.txt": redirect(f"{other.url}/robots.txt"), "/": links("/a", "/b"), "/b": "<p>B"}
        assert run(site.url)[0] == {"/", "/b"}
        assert "/a" not in site.paths()
        assert other.paths() == ["/robots.txt", "/rules.txt"]


@pytest.mark.parametrize(("target", "reason"), [("/robots.txt", "redirect loop"), ("mailto:a", "not a web address")])
def test_nothing_is_fetched_where_robots_txt_leads_nowhere(site, run, target, reason):
    site.routes = {"/robots.txt": redirect(target), "/": "<p>Home"}
    with pytest.raises(AskSchemaError, match=f"robots.txt: .*{reason}"):
        run(site.url)
    assert set(site.paths()) == {"/robots.txt"}


@pytest.mark.parametrize(
    ("site_address", "target", "is_followed"),
    [
        ("1.2.3.4", "1.2.3.5", True),
        ("1.2.3.4", "10.0.0.1", False),
        ("1.2.3.4", "127.0.0.1", False),
        ("1.2.3.4", "::ffff:192.168.0.1", False),
        ("1.2.3.4", "fe80::1", False),
        ("10.0.0.1", "10.0.0.2", True),
        ("10.0.0.1", "169.254.0.1", False),
    ],
)
def test_a_public_site_leads_to_no_private_address(site_address, target, is_followed):
    assert may_follow_to(ip_address(target), [ip_address(site_address)]) is is_followed


def test_rss_and_atom_feeds_are_sitemaps(site, run):
    site.routes = {
        "/robots.txt": f"Sitemap: {site.url}/feed.rss\nSitemap: {site.url}/atom",
        "/feed.rss": f"""<rss version="2.0"><channel><item><link>{site.url}/a?x=1&amp;y=2</link></item>
            <item><title>B</title><link><![CDATA[{site.url}/b]]></link></item></channel></rss>""",
        "/atom": """<feed xmlns="http://www.w3.org/2005/Atom"><link rel="self" href="/atom"/>
            <entry><link href="/c"/><link rel="edit" href="/edit"/></entry>
            <entry><link rel="alternate" type="text/html" href="/d"/></entry></feed>""",
    }
    site.otherwise = "<p>A page"
    assert run(site.url)[0] == {"/", "/a?x=1&y=2", "/b", "/c", "/d"}
