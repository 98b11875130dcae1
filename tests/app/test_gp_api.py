"""The Gaussian process routes, held to their schemas."""

import math

import pytest

from tests.terms import check_equations

ONE_POINT = {"x": [[0]], "y": [2], "query": [[0]], "lengthscale": 1, "signal_variance": 3, "noise_variance": 1}


def test_one_point_by_hand(client):
    answer = client.post("/api/v1/gp", json=ONE_POINT).json()
    assert [*answer["mean"], *answer["variance"], answer["jitter"]] == pytest.approx([1.5, 0.75, 0])
    assert answer["log_marginal_likelihood"] == pytest.approx(-0.5 - math.log(8 * math.pi) / 2)


def test_far_from_the_data_only_the_products_variance_falls_with_m(client):
    body = ONE_POINT | {"x": [[0], [1], [2]], "y": [2, 1, 3], "experts": 3, "at": [50]}
    del body["query"]
    answer = client.post("/api/v1/experts/variances", json=body).json()
    assert answer.pop("poe") == pytest.approx([3, 3 / 2, 3 / 3])
    assert answer == {rule: pytest.approx([3, 3, 3]) for rule in ("gpoe", "bcm", "rbcm")}


@pytest.mark.parametrize(
    ("route", "change", "cause"),
    [
        ("gp", {"lengthscale": -1}, "length scale"),
        ("gp", {"x": [[0], [0]], "y": [1, 2], "noise_variance": 0}, "Points 1 and 2"),
        ("gp/train", {}, "two points"),
        ("experts", {"experts": 2}, "1 point cannot be split among 2 experts"),
    ],
)
def test_a_refusal_names_its_cause(client, route, change, cause):
    reply = client.post(f"/api/v1/{route}", json=ONE_POINT | change)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(("route", "options"), [("train", {}), ("mcmc", {"draws": 200})])
def test_every_frame_has_a_working_and_the_last_shows_the_answer(client, route, options):
    points = {"x": [[0], [1], [2], [4]], "y": [2, 1, 1.5, -1]}
    answer = client.post(f"/api/v1/gp/{route}", json=ONE_POINT | points | options).json()
    frames = answer["run"]["frames"]
    for frame in frames:
        check_equations(answer["workings"][frame["subject"]])
    assert frames[-1]["show"]["variance"] == answer.get("optimum", answer)["variance"]


def test_each_built_in_data_set_can_be_fitted(client):
    found = client.get("/api/v1/gp/datasets").json()
    assert "two-optima" in found
    for each in found.values():
        body = each["hyper"] | {"x": [[x] for x in each["x"]], "y": each["y"], "query": [[0]]}
        assert client.post("/api/v1/gp", json=body).json()["jitter"] == 0
