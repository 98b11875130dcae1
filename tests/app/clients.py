"""A client that holds every answer it gets to the schema that the server publishes for it."""

import re
from functools import cache

from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator

from belieflab.app.server import create_app
from belieflab.app.settings import Settings


def connect(**settings):
    client = TestClient(create_app(Settings(**settings)))
    client.event_hooks["response"] = [_check_schema]
    return client


def ask(client, route="infer", **body):
    response = client.post(f"/api/v1/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def refused(client, route="infer", **body):
    response = client.post(f"/api/v1/{route}", json=body)
    assert response.status_code == 422
    return response.json()


@cache
def openapi():
    return create_app(Settings()).openapi()


def _check_schema(response):
    response.read()
    for path, operations in openapi()["paths"].items():
        operation = operations.get(response.request.method.lower())
        if operation and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), response.request.url.path):
            declared = operation["responses"]["4XX" if response.is_client_error else str(response.status_code)]
            if "Content-Disposition" in response.headers:
                assert response.headers["Content-Type"] in declared["content"]
                continue
            schema = declared["content"]["application/json"]["schema"] | {"components": openapi()["components"]}
            Draft202012Validator(schema).validate(response.json())
