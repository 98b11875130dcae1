import pytest

from tests.app.clients import ask, refused
from tests.terms import check_equations

SIX = {"network": "six-nodes"}
TABLE = {"table": "c1d1 c1d2 c2d1 c2d2\ne1 0 .06 0 .32\ne2 .1 .14 .3 .08"}


def test_changes_follow_one_another_until_pearl_applies(client):
    looped = {each["id"]: each["loops"] for each in client.get("/api/v1/simplify/examples").json()}
    assert (looped["oscillation"], looped.get("burglary")) == (2, None)
    body = {"network": "oscillation"}
    arc = ask(client, "simplify/loops", **body)["loops"][1]["arcs"][0]
    drop = {"kind": "drop", "parent": arc["parent"], "child": arc["child"]}
    body["simplified"] = ask(client, "simplify/change", **body, change=drop)["simplified"]
    place = ask(client, "simplify/loops", **body)["places"][0]
    hide = {"kind": "hidden", "parents": place["parents"], "children": place["children"], "max_iterations": 9}
    made = ask(client, "simplify/change", **body, change=hide)
    assert len(made["restarts"]) == 5
    check_equations(ask(client, "simplify/working", **body, change=hide, subject="table:0:H"))
    body["simplified"] = made["simplified"]
    assert ask(client, "simplify/loops", **body) == {"count": 0, "loops": [], "places": []}
    cost = ask(client, "simplify/cost", **body, evidence={"Sneezing": "yes"})
    pearl = ask(client, network=made["simplified"], evidence={"Sneezing": "yes"}, algorithm="pearl")
    assert cost["after"]["beliefs"] == pearl["beliefs"]
    assert cost["kl"]["exact"]
    assert cost["kl"]["bits"] > 0


def test_an_infinite_divergence_is_said_in_words(client):
    change = {"kind": "drop", "parent": "C", "child": "E"}
    made = ask(client, "simplify/change", **SIX, change=change, data={"table": "D,E,P\nd1,e2,.5\nd2,e2,.5"})
    kl = ask(client, "simplify/cost", **SIX, simplified=made["simplified"])["kl"]
    assert kl["bits"] is None
    assert "E = e1" in kl["infinite"]


def test_a_joint_table_gives_a_table_or_a_reason(client):
    change = {"kind": "drop", "parent": "C", "child": "E", "source": "data"}
    made = ask(client, "simplify/change", **SIX, change=change, data=TABLE)
    assert made["simplified"]["variables"][4]["table"][1][0] == pytest.approx(0.633333, abs=1e-6)
    assert "A or B" in refused(client, "simplify/change", **SIX, change=change | {"child": "D"}, data=TABLE)["detail"]
    assert "needs the change" in refused(client, "simplify/working", **SIX, subject="table:0:D")["detail"]
