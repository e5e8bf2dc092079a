"""Two real instances of Syncthing that know only each other, on loopback, with every outside service off."""

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from xml.sax.saxutils import quoteattr

_CONFIG = """<configuration version="36">
  <folder id="journal" path={folder} type="sendreceive" rescanIntervalS="2" fsWatcherEnabled="true" fsWatcherDelayS="1">
    <device id="{ids[0]}"/><device id="{ids[1]}"/><minDiskFree unit="%">0</minDiskFree>
  </folder>
  <device id="{ids[0]}"><address>tcp://127.0.0.1:{ports[0]}</address><allowedNetwork>127.0.0.0/8</allowedNetwork></device>
  <device id="{ids[1]}"><address>tcp://127.0.0.1:{ports[1]}</address><allowedNetwork>127.0.0.0/8</allowedNetwork></device>
  <gui enabled="false"/>
  <options>
    <listenAddress>tcp://127.0.0.1:{port}</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted>
    <crashReportingEnabled>false</crashReportingEnabled>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <startBrowser>false</startBrowser>
    <reconnectionIntervalS>5</reconnectionIntervalS>
    <minHomeDiskFree unit="%">0</minHomeDiskFree>
    <setLowPriority>false</setLowPriority>
  </options>
</configuration>"""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def carrying(root, folders):
    """Keeps two folders alike."""
    homes = [root / f"syncthing{number}" for number in range(2)]
    environment = os.environ | {"HOME": str(root), "STNOUPGRADE": "1", "STMONITORED": "yes"}
    ids = [_make_identity(home, environment) for home in homes]
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = [each.getsockname()[1] for each in (one, other)]
    with ExitStack() as stack:
        for home, folder, port in zip(homes, folders, ports, strict=True):
            (folder / ".stfolder").mkdir(parents=True)
            config = _CONFIG.format(folder=quoteattr(str(folder)), ids=ids, ports=ports, port=port)
            (home / "config.xml").write_text(config)
            log = stack.enter_context((home / "log").open("w"))
            command = ["syncthing", "serve", f"--home={home}", "--no-browser", "--no-restart", "--no-upgrade"]
            stack.enter_context(running(command, env=environment, stdout=log, stderr=log))
        yield


def _make_identity(home, environment):
    """Without the probing for free ports, which would listen on every address."""
    quiet = {"env": environment, "check": True, "capture_output": True, "text": True}
    subprocess.run(["syncthing", "generate", f"--home={home}", "--no-default-folder", "--skip-port-probing"], **quiet)
    return subprocess.run(["syncthing", "serve", f"--home={home}", "--device-id"], **quiet).stdout.strip()
