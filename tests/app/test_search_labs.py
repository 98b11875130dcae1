"""The routes of the optimisation and rejection sampling labs."""

from tests.app.clients import ask, refused


def test_rejection(client):
    case = {"width": 1.01, "dimensions": 1000}
    run = ask(client, "rejection", **case)["run"]
    assert (run["k"], run["predicted"], run["tallies"][-1]["draws"]) == ("20,959", "4.771e-5", 100_000)
    assert ask(client, "rejection/working", **case, subject="k")["title"] == "Scale k = 20,959"
    assert ask(client, "rejection", width=0.9)["run"] is None
    assert "no valid k" in refused(client, "rejection/working", width=0.9, subject="k")["detail"]
    assert "cannot start at entry 1" in refused(client, "rejection/working", **case, subject="k", start=1)["detail"]
    assert "no working" in refused(client, "rejection/working", **case, subject="draw:999")["detail"]


def test_optimisation(client):
    search = ask(client, "optimisation", acquisition="pi", rounds=2)
    assert [frame["label"] for frame in search["script"]["frames"]] == ["Fit", "Score", "Maximum", "Evaluate"] * 2
    assert search | {"seconds": None} == ask(client, "optimisation", acquisition="pi", rounds=2) | {"seconds": None}
    assert ask(client, "optimisation", chosen=[8.01])["x"][-1] == 8
    assert ask(client, "optimisation", chosen=[])["seconds"] is None
    assert "At x = 8 " in ask(client, "optimisation/working", chosen=[8], subject="evaluation:1")["meaning"]
    assert "valleys" in refused(client, "optimisation", function="hills")["detail"]
