"""Files through the REST API."""

import gzip
import json
import re

import pytest

from belieflab.engine.formats import FORMATS
from tests import fields, networks
from tests.app.clients import ask, connect, refused


def export(client, kind, network):
    response = client.post(f"/api/v1/export?format={kind}", json={"network": network})
    assert response.status_code == 200, response.text
    return response, json.loads(response.headers["X-Belieflab-Notes"])


@pytest.mark.parametrize("kind", [name for name, each in FORMATS.items() if each.write])
def test_an_export_imports_under_its_own_name_to_the_same_beliefs(client, kind):
    response, notes = export(client, kind, "burglary")
    filename = re.search('filename="(.*?)"', response.headers["Content-Disposition"])[1]
    copy = client.post(f"/api/v1/import?filename={filename}", content=response.content).json()["network"]
    before, after = (ask(client, network=each)["beliefs"].values() for each in ("burglary", copy))
    assert [list(each.values()) for each in after] == [pytest.approx(list(each.values())) for each in before]
    assert any("John calls" in note for note in notes) == (kind not in ("json", "xmlbif"))


def test_headers_are_ascii_and_bounded_whatever_the_names(client):
    variables = [networks.binary("体温" * 30 + str(x), [], 0.5) for x in range(40)]
    response, notes = export(client, "bif", networks.network(*variables, name='../体"\r\nSet-Cookie: a'))
    disposition = "attachment; filename=\"Set_Cookie_a.bif\"; filename*=UTF-8''%E4%BD%93_Set_Cookie_a.bif"
    assert response.headers["Content-Disposition"] == disposition
    assert len(response.headers["X-Belieflab-Notes"]) < 3100
    assert "体温" in notes[1]
    assert "more notes" in notes[-1]


def test_a_format_that_cannot_be_written_is_refused(client):
    assert "not 'dne'" in refused(client, "export?format=dne", network="burglary")["detail"]
    assert "Markov" in refused(client, "export?format=bif", network=fields.grid(2, 2))["detail"]


def test_the_size_limit_holds_after_decompression():
    client, content = connect(max_request_bytes=10_000), json.dumps(networks.sprinkler()).encode()
    fits, too_large = (
        client.post("/api/v1/import?filename=a.json.gz", content=gzip.compress(content.ljust(size)))
        for size in (10_000, 10_001)
    )
    assert fits.status_code == 200
    assert too_large.json()["code"] == "limit_exceeded"
