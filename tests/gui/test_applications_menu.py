import os
import plistlib
import subprocess
import sys

import pytest
from PySide6.QtCore import QFileInfo

from credjournal.desktop import menu
from credjournal.gui.window.menu_offer import MenuOffer, offer_menu


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_the_offer_is_made_until_it_is_answered(sit_down, answer):
    def offered(person):
        offer_menu(person.window, person.journal.path)
        person.look()
        return person.window.findChild(MenuOffer)

    assert offered(sit_down()) and not menu.is_in_menu()
    offer = offered(person := sit_down())
    person.click(getattr(offer, answer))
    assert not offer.isVisible()
    assert menu.is_in_menu() == (answer == "accept")
    menu.set_in_menu(person.journal.path, False)
    assert not menu.is_in_menu() and not offered(sit_down())


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' shell")
def test_the_start_menu_opens_no_console(home, qapp):
    menu.set_in_menu(home / "my 雪.db", True)
    (shortcut,) = home.rglob("*.lnk")
    assert QFileInfo(shortcut).symLinkTarget().endswith("pythonw.exe")
    assert f'credjournal --journal "{home / "my 雪.db"}"'.encode("utf-16-le") in shortcut.read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_on_a_mac_a_small_bundle_starts_the_program(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "executable", "/bin/echo")
    menu.set_in_menu(home / "it's mine.db", True)
    contents = home / "Applications" / "credjournal.app" / "Contents"
    described = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (contents / "Resources" / described["CFBundleIconFile"]).read_bytes().startswith(b"icns")
    started = subprocess.check_output([contents / "MacOS" / described["CFBundleExecutable"]], text=True)
    assert started.endswith(f"credjournal --journal {home}/it's mine.db\n")
    menu.set_in_menu(home / "it's mine.db", False)
    assert list((home / "Applications").iterdir()) == []
    (contents / "Frameworks").mkdir(parents=True)
    assert not menu.can_join()
