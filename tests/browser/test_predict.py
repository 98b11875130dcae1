from playwright.sync_api import expect

from tests.browser.lab import link, violations


def test_a_click_waits_for_each_prediction_and_then_shows_the_working(lab):
    lab.press("Predict")
    lab.state("John calls = yes").click()
    expect(lab.inspector.get_by_role("button", name="λ John calls → Alarm")).to_be_visible()
    lab.expect_step(0, 4)
    lab.expect_belief("Alarm = yes", "0.3%")
    expect(lab.timeline.get_by_role("button")).to_have_text(["?"] * 4)
    lab.title("Burglary").click()
    expect(lab.inspector).to_contain_text("would give an answer away")
    lab.message("Alarm", "Burglary").click()
    lab.expect_step(0, 4)
    lab.press("Table", "Play")
    lab.inspector.get_by_role("button", name="λ Alarm → Burglary").click()
    expect(lab.inspector.get_by_role("status")).to_contain_text("must wait for λ John calls → Alarm")
    lab.expect_belief("Alarm = yes", "4.3%")

    lab.inspector.get_by_label("What to predict").select_option("The numbers")
    lab.press("Next question")
    lab.inspector.get_by_label("Burglary = yes").fill("0,85")
    expect(lab.inspector).not_to_contain_text("0.849")
    lab.inspector.get_by_label("Burglary = no").fill("some")
    lab.press("Check")
    expect(lab.alert).to_contain_text("is not a number")
    lab.inspector.get_by_label("Burglary = no").fill("5.1%")
    lab.press("Check")
    expect(lab.inspector.get_by_role("status")).to_contain_text("Right.")
    expect(lab.inspector).to_contain_text("1 of 2 right")
    expect(lab.working).to_contain_text("0.849")
    assert violations(lab.page) == []

    lab.press("Predict", "Play")
    lab.expect_belief("Mary calls = yes", "4.0%")

    lab.go(link(example="grid:7:0.3:0.5", algorithm="loopy"))
    expect(lab.graph).to_contain_text("exactly")
    lab.press("Predict")
    expect(lab.graph).not_to_contain_text("exactly")
    expect(lab.inspector.get_by_role("group", name="Inspector view")).to_have_text("QuestionWorkingTableLikelihood")
