import json
from pathlib import Path

import pygame
import pytest

from freecell.ui.settings import Settings, load_settings, save_settings, settings_path
from freecell.ui.toolkit import native
from freecell.ui.toolkit.display import Display

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("name", sorted(path.name for path in FIXTURES.glob("settings-*")))
def test_released_settings_open_whole(name):
    stored = json.loads((FIXTURES / name).read_text())
    assert stored.pop("version") == 1
    settings = load_settings(FIXTURES / name)
    assert {name: settings.value(name) for name in stored} == stored


@pytest.mark.parametrize(
    "text",
    [
        '{"cells": 9, "theme": "dark", "volume": "loud", "take_back": 1, "autoplay": []}',
        '{"cells": true, "theme": "dark", "window_width": -5, "animation": null}',
        '{"cells": 04, "theme": "dark",}',
        '{"theme": "dark", "cells": 2.',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_broken_settings_fall_back_one_value_at_a_time(tmp_path, text, encoding):
    path = tmp_path / "settings.json"
    path.write_text(text, encoding=encoding)
    assert load_settings(path) == Settings(theme="dark")


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"[1]", b"[" * 60_000])
def test_a_file_that_holds_no_settings_gives_the_defaults(tmp_path, data):
    (path := tmp_path / "settings.json").write_bytes(data)
    assert load_settings(path) == Settings()


def test_saving_keeps_what_another_window_or_version_wrote(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 2, "cells": 2, "novelty": 7}')
    save_settings(path, {"theme": "wine"})
    assert json.loads(path.read_text()) == {"version": 2, "cells": 2, "novelty": 7, "theme": "wine"}


def test_the_window_size_and_choices_are_remembered_but_not_flags(open_window):
    window = open_window(cells=2)
    window.key("f5")
    window.choose("page.look")
    window.choose("theme.wine")
    window.app.display.window.position = (20, 40)
    window.resize((900, 700))
    window.close()
    place = {"window_width": 900, "window_height": 700, "window_x": 20, "window_y": 40}
    assert load_settings(settings_path()) == Settings(theme="wine", **place)


def test_a_damaged_file_is_kept_and_named_once(open_window):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text := '{"theme": "dark", "cells": 2.')
    window = open_window()
    assert "settings.json could not be used" in window.top.text
    assert settings_path().with_name("settings-damaged.json").read_text() == text
    window.close()
    again = open_window()
    assert (again.screen, again.app.preferences.now.theme) == ("GameScreen", "dark")


def test_a_screen_below_the_smallest_size_still_holds_the_whole_window(monkeypatch):
    monkeypatch.setattr(native, "usable_areas", lambda: [pygame.Rect(0, 0, 800, 480)])
    display = Display((1400, 900), maximised=False, full_screen=False)
    assert pygame.Rect(0, 0, 800, 480).contains(display.windowed_position, display.window.size)
    assert display.surface.height / display.scale == pytest.approx(480)
    display.window.destroy()
