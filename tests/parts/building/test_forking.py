import sys

from parts.building.forking import worker_context


def test_on_macos_workers_are_spawned_and_never_forked(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert worker_context().get_start_method() == "spawn"
