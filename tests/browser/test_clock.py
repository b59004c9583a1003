"""A plain board's clock, as people see it."""

from playwright.sync_api import expect

from .games import FIRST


def test_a_clock_counts_down_pauses_and_ends_the_game(show, lab):
    view = show('clock="5+600"')
    dark, light = (view.find(f'[data-clock="{side}"]') for side in ("dark", "light"))
    expect(light).to_have_text("5:00")
    view.play(FIRST)
    expect(dark).to_contain_text("14:")
    expect(light).to_contain_text("4:")
    view.press("Pause clock")
    expect(view.find("[data-running]")).to_have_count(0)
    lab.run('b.clock = "0.001+0"')
    view.press("Resume clock")
    view.says("Time forfeit")
    expect(light).to_have_text("0:00.0")


def test_a_running_cell_costs_a_person_no_time(show, lab):
    view = show('clock="5+0"')
    view.play("c1-c2")
    expect(view.find("[data-running]")).to_have_count(1)
    lab.run_cell("running = b._session.view().state.clock.running", 1)
    assert lab.value("running") is None
    expect(view.find("[data-running]")).to_have_count(1)
