#!/usr/bin/env python3
"""Measures planted on a pseudo-terminal, and through an OpenSSH server of its own on loopback.

Usage: check.py PROGRAM. Needs Linux, sshd, ssh and ssh-keygen; for root, sshd needs /run/sshd.
Exits 1 if a limit is passed.
"""

import codecs
import contextlib
import fcntl
import json
import os
import pty
import re
import select
import shlex
import shutil
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
from pathlib import Path

RATE = 32_000  # bytes a second: 256 kbit/s
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
TOKEN = re.compile(r"\x1b\[([?\d;]*)([@-~])|\x1b\][^\a]*\a|([^\x1b])")
failures = []


def report(name, value, unit, limit):
    print(f"{name:<68}{value:7.2f} {unit:<3} (limit {limit})", flush=True)
    if value > limit:
        failures.append(name)


class Terminal:
    """A 256-colour terminal that keeps the characters of its screen, and may answer status requests."""

    def __init__(self, command, answers=True, columns=120, rows=36):
        self.columns, self.rows, self.arrived = columns, rows, 0
        self.fd, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.pressed = time.monotonic()
        self.process = subprocess.Popen(["setsid", "-c", *command], stdin=far, stdout=far, stderr=far, env=environment)
        os.close(far)
        self.answers, self.bytes, self.pending, self.cells, self.at = answers, 0, "", {}, (1, 1)
        self.decode = codecs.getincrementaldecoder("utf-8")().decode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, timeout):
        """Takes in what arrives within the timeout, and returns whether anything did."""
        if not select.select([self.fd], [], [], max(timeout, 0))[0]:
            return False
        data = os.read(self.fd, 1 << 16)
        self.bytes, self.arrived = self.bytes + len(data), time.monotonic()
        text, done = self.pending + self.decode(data), 0
        while token := TOKEN.match(text, done):
            self.obey(*token.groups())
            done = token.end()
        self.pending = text[done:]
        return True

    def obey(self, parameters, command, character):
        row, column = self.at
        if character:
            self.cells[self.at], self.at = character, (row, column + 1)
        elif command == "H":
            self.at = tuple(map(int, parameters.split(";")))
        elif command == "C":
            self.at = row, column + int(parameters)
        elif command == "J":
            self.cells = {}
        elif command == "n" and self.answers:
            os.write(self.fd, b"\x1b[0n")

    def until(self, *texts):
        """Waits until the screen shows all the texts, and returns the seconds from the last key to the bytes that did it."""
        while True:
            screen = "\n".join("".join(self.cells.get((y + 1, x + 1), " ") for x in range(self.columns)) for y in range(self.rows))
            if all(text in screen for text in texts):
                return self.arrived - self.pressed
            if not self.read(60):
                sys.exit(f"no {texts} in\n{screen}")

    def quiet(self, silence=2):
        """Returns the seconds until the last byte before a silence."""
        start = last = time.monotonic()
        while self.read(silence):
            last = time.monotonic()
        return last - start

    def hold(self, key, repeats):
        """Repeats a key thirty times a second."""
        for _ in range(repeats):
            next_press = time.monotonic() + 1 / 30
            while time.monotonic() < next_press:
                self.read(next_press - time.monotonic())
            self.pressed = time.monotonic()
            os.write(self.fd, key)


def cpu_seconds(pid):
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def check_locally(program):
    with Terminal([program], answers=False) as terminal:
        report("first frame on a terminal that answers nothing", terminal.until("0.826"), "s", 0.3)
    with Terminal([program, "-n", "2000", "--mu", "0.16"], columns=200, rows=60) as terminal:
        waits = []
        for key, mu in [(LEFT, "0.15"), (RIGHT, "0.16")] * 12:
            while time.monotonic() < terminal.pressed + 0.5:
                terminal.read(0.01)
            terminal.until("Solving")
            terminal.hold(key, 1)
            waits.append(1000 * terminal.until(f" {mu} ││"))
        report("key to frame at 200×60, while n = 2000 is solved: median", statistics.median(waits), "ms", 16)
        report("key to frame at 200×60, while n = 2000 is solved: ninth decile", statistics.quantiles(waits, n=10)[-1], "ms", 16)
    steps = [("--mu 0.7", 0), ("--mu 0.42", 0), ("--mu 0.2", 0), ("--mu 0.2 -n 1000", 0), ("--mu 0.5 --program nuclear", 2), ("--mu 0.14 -n 1500", 2)]
    for flags, view in steps:
        with Terminal([program, *flags.split()]) as terminal:
            terminal.until("sorted")
            terminal.hold(b" " + b"v" * view, 1)
            terminal.quiet()
            before = terminal.bytes
            terminal.hold(b" " + LEFT, 1)
            terminal.quiet(5)
            report(f"one step from {flags}{', live solution' if view else ''}, with tally", (terminal.bytes - before) / 1000, "kB", 60)
            if flags == "--mu 0.7":
                before = cpu_seconds(terminal.process.pid)
                report("five idle seconds: last byte at", terminal.quiet(5), "s", 0)
                report("five idle seconds: CPU", 1000 * (cpu_seconds(terminal.process.pid) - before), "ms", 5)


def throttle(listener, port):
    """Relays connections to the port, and lets RATE bytes a second come back."""

    def pump(source, sink, rate):
        with contextlib.suppress(OSError):
            while data := source.recv(512):
                time.sleep(len(data) / rate)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    while True:
        client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for route in ((client, server, float("inf")), (server, client, RATE)):
            threading.Thread(target=pump, args=route, daemon=True).start()


@contextlib.contextmanager
def ssh_server(folder):
    """Yields the ssh commands that reach a new server, directly and throttled."""
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known").write_text("planted " + (folder / "host.pub").read_text())
    (folder / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\nStrictModes no\nPidFile none\n"
    )
    server = subprocess.Popen([shutil.which("sshd") or "/usr/sbin/sshd", "-D", "-e", "-f", folder / "config"], stderr=subprocess.PIPE, text=True)
    try:
        if "listening" not in (line := server.stderr.readline()):
            sys.exit("sshd: " + line)
        listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=throttle, args=(listener, port), daemon=True).start()
        options = [f"UserKnownHostsFile={folder}/known", "HostKeyAlias=planted", "IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
        ssh = ["ssh", "-F", "none", "-i", str(folder / "user"), *("-o" + option for option in options)]
        yield ([*ssh, "-p", str(p), "127.0.0.1"] for p in (port, listener.getsockname()[1]))
    finally:
        server.terminate()


def check_over_ssh(program, folder, ssh, slow_ssh):
    remote = shlex.quote(program)
    assert "Recovered exactly" in subprocess.check_output([*ssh, remote, "run"], text=True)
    with Terminal([*ssh, "-t", remote]) as terminal:
        terminal.until("Recovered exactly")
        terminal.hold(b"\x1a", 1)  # Ctrl+Z, with no shell to come back from
        terminal.quiet(1)
        terminal.hold(LEFT, 1)
        terminal.until("0.69", "Recovered exactly")
    for name, flags, command in (("ssh -t host planted", ["-t"], ""), ("ssh host planted run", [], "run")):
        with Terminal([*ssh, *flags, f"echo $$ >{folder}/pid; exec {remote} {command} -n 4000 --mu 0.13"]):
            time.sleep(4)
            process = Path("/proc", (folder / "pid").read_text().strip(), "cmdline")
            assert process.read_text(), "the solve has ended already"
        start = time.monotonic()
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            while process.read_text() and time.monotonic() < start + 10:
                time.sleep(0.01)
        report(f"{name}, dropped at n = 4000: process gone after", time.monotonic() - start, "s", 2)
    divergence = json.loads(subprocess.check_output([program, "check", "--json", "--mu", "0.45"]))["predictors"]["kl_mu_nu"]
    for name, answers in (("256 kbit/s", True), ("256 kbit/s, silent terminal", False)):
        with Terminal([*slow_ssh, "-t", remote, "--mu", "0.95"], answers) as terminal:
            terminal.until("Recovered exactly")  # the opening animation is still running, which is the worst case
            terminal.hold(LEFT, 50)
            numbers = terminal.until("0.45", f"{divergence:.3f}")
            report(f"{name}: right numbers after a held key", numbers, "s", 1)
            report(f"{name}: picture and tally done", numbers + terminal.quiet(), "s", 25)


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    program = os.path.abspath(sys.argv[1])
    check_locally(program)
    with tempfile.TemporaryDirectory() as folder, ssh_server(Path(folder)) as commands:
        check_over_ssh(program, Path(folder), *commands)
    sys.exit(bool(failures))


main()
