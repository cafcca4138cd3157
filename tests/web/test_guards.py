import json
import re

import httpx
import pytest
from support.web import serving

from cutcard.web.app import PAGES, make_app
from cutcard.web.guards import MAX_BODY

JSON = {"Content-Type": "application/json"}


def refused(reply):
    """A refusal's status, once its shape is checked."""
    assert set(reply.json()) == {"message", "field"}
    assert reply.json()["message"].endswith((".", "?"))
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    return reply.status_code


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:9", "[::1]:8021"])
def test_the_machines_own_names_are_answered(client, host):
    assert client.get("/api/status", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["a.invalid", "localhost.a.invalid", "a.invalid@localhost", "192.0.2.1", "[::1", ""]
)
def test_a_foreign_host_is_refused(client, host):
    assert refused(client.get("/static/base.css", headers={"Host": host})) == 403


def test_an_open_server_answers_to_numbers_but_not_to_foreign_names():
    app = make_app("0.0.0.0", stages={})
    with serving(app) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert client.get("/api/status", headers={"Host": "192.0.2.1:8021"}).status_code == 200
        assert refused(client.get("/api/status", headers={"Host": "a.invalid"})) == 403


def test_only_its_own_origin_is_answered(client, server):
    assert client.post("/api/rules", json={}, headers={"Origin": server}).status_code == 200
    for origin in ("http://a.invalid", "null", "http://127.0.0.1:1", f"{server}.a.invalid"):
        assert refused(client.post("/api/rules", json={}, headers={"Origin": origin})) == 403


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_a_policy_and_keeps_to_it(client, name):
    reply = client.get(PAGES[name].path)
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert not re.search(r"https?://| style=|<style|<script(?![^>]* src=)", reply.text)
    for path in re.findall(r'(?:src|href)="(/[^"]*)"', reply.text):
        assert client.get(path).status_code == 200


@pytest.mark.parametrize(
    "path", ["/docs", "/redoc", "/api/none", "/static/", "/static/%2e%2e/app.py", "/static/%00"]
)
def test_nothing_else_is_served(client, path):
    assert refused(client.get(path)) == 404


def test_a_wrong_method_is_told_the_right_one(client):
    reply = client.get("/api/rules")
    assert (refused(reply), reply.headers["Allow"]) == (405, "POST")


def test_rules_are_never_read_from_a_file(client, tmp_path):
    (file := tmp_path / "rules.toml").write_text("decks = 2")
    reply = client.post("/api/rules", json={"rules": str(file)})
    assert (refused(reply), reply.json()["field"]) == (422, "rules")


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_the_size_of_a_body_is_limited(client, sent):
    most = b"{}".ljust(MAX_BODY)
    assert client.post("/api/rules", content=sent(most), headers=JSON).status_code == 200
    assert refused(client.post("/api/rules", content=sent(most + b" "), headers=JSON)) == 413


MALFORMED = {
    "cut short": b'{"rules": ',
    "deep": b"[" * 100_000 + b"]" * 100_000,
    "a lone surrogate": rb'{"rules": "\ud800"}',
    "a lone surrogate in a key": rb'{"\udc00": 1}',
    "not UTF-8": b'{"rules": "\xff"}',
    "NaN": b'{"rules": NaN}',
    "a huge number": b'{"rules": %s}' % (b"9" * 5000),
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_malformed_json_is_refused(client, fault):
    assert refused(client.post("/api/rules", content=MALFORMED[fault], headers=JSON)) == 400


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        ({"rules": 6}, "rules", "rules must be a string."),
        ({"rules": "6" * 1001}, "rules", "at most 1000 characters"),
        ({"rules": "6D H18"}, "rules", "Did you mean 'h17'?"),
        ({"rule": "6D"}, "rule", "not a field"),
        ([], None, "JSON object"),
        (None, None, "JSON object"),
    ],
)
def test_a_bad_value_is_explained(client, body, field, words):
    reply = client.post("/api/rules", content=json.dumps(body), headers=JSON)
    assert (refused(reply), reply.json()["field"]) == (422, field)
    assert words in reply.json()["message"]


def test_openapi_describes_refusals_as_they_are(client):
    schema = client.get("/openapi.json").json()
    assert "HTTPValidationError" not in schema["components"]["schemas"]
    for path in schema["paths"].values():
        for operation in path.values():
            assert "schemas/Refusal" in str(operation["responses"]["4XX"])
