"""Being called from other sites, framed in slides, and served behind a proxy."""

import re
from base64 import b64encode
from hashlib import sha256

import pytest

from tests.app.clients import connect

ORIGIN = {"Origin": "null"}


def test_any_origin_may_post_json(client):
    wants = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    response = client.options("/api/v1/infer", headers=ORIGIN | wants)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, "*")


@pytest.mark.parametrize(("network", "status"), [("burglary", 200), ("nothing", 422), ("x" * 100, 413)])
def test_any_origin_may_read_answers_and_refusals(network, status):
    response = connect(max_request_bytes=100).post("/api/v1/infer", json={"network": network}, headers=ORIGIN)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (status, "*")


def test_the_embedded_page_may_be_framed_and_sets_no_cookie(client):
    response = client.get("/embed?example=burglary")
    assert response.status_code == 200
    assert "frame-ancestors" not in response.headers.get("Content-Security-Policy", "")
    assert not {"x-frame-options", "set-cookie"} & set(response.headers)


@pytest.mark.parametrize("page", ["", "embed", "docs"])
def test_a_page_may_run_only_its_own_files_and_its_import_map(client, page):
    response = client.get(f"/{page}")
    policy = {name: rest for name, *rest in map(str.split, response.headers["Content-Security-Policy"].split(";"))}
    inline = re.findall(r"<script(?![^>]*(?:src=|application/json))([^>]*)>(.*?)</script>", response.text, re.DOTALL)
    hashes = [f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'" for _, code in inline]
    assert {kind for kind, _ in inline} <= {' type="importmap"'}
    assert (policy["default-src"], policy["script-src"]) == (["'self'"], ["'self'", *hashes])


@pytest.mark.parametrize("page", ["", "embed", "docs"])
@pytest.mark.parametrize("prefix", ["", "/lab"], ids=["stripped by the proxy", "passed on"])
def test_under_a_root_path_a_page_finds_all_its_files(page, prefix):
    client = connect(root_path="/lab/")
    html = client.get(f"{prefix}/{page}").text
    assert not re.search(r"""(src|href)=["']/|<(script|link)[^>]*(src|href)=["']https?:""", html)
    files = set(re.findall(r"static/[\w./-]+\.\w+", html))
    assert {client.get(f"{prefix}/{file}", headers=ORIGIN).status_code for file in files} == {200}


@pytest.mark.parametrize("prefix", ["", "/lab"], ids=["stripped by the proxy", "passed on"])
def test_under_a_root_path_the_api_says_where_it_is(prefix):
    client = connect(root_path="lab")
    assert client.post(f"{prefix}/api/v1/infer", json={"network": "burglary"}).json()["status"] == "exact"
    assert client.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "/lab"}]


def test_a_root_path_without_its_slash_leads_to_the_page():
    assert connect(root_path="/lab").get("/lab?example=chain").url.raw_path == b"/lab/?example=chain"


def test_static_files_stay_inside_their_folder(client):
    assert client.get("/static/%2E%2E/pyproject.toml").status_code == 404


def test_a_file_is_kept_for_good_only_when_asked_for_by_its_hash(client):
    address = re.search(r"/static/js/main\.js\?v=\w+", client.get("/").text)[0]
    hashed, plain, outdated = (client.get(each) for each in (address, "/static/js/main.js", f"{address}0"))
    assert "immutable" in hashed.headers["Cache-Control"]
    assert plain.headers["Cache-Control"] == outdated.headers["Cache-Control"] == "no-cache"
    assert hashed.text == client.get(address, headers={"Accept-Encoding": "identity"}).text
    assert client.get("/static/js/main.js", headers={"If-None-Match": plain.headers["ETag"]}).status_code == 304
