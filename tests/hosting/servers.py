"""Real `tablekeep` processes on one data folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

TABLEKEEP = Path(sys.executable).with_name("tablekeep")


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log
        self.greeting = "".join(process.stdout.readline() for _ in range(5))
        assert "/host/" in self.greeting, self.log()
        self.sign_in = re.search(r"http\S+/host/\S+", self.greeting)[0]
        self.url, _, self.token = self.sign_in.partition("/host/")
        self.as_host = {"Authorization": f"Bearer {self.token}"}

    def log(self):
        return self._log.read_text(encoding="utf-8")

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


class Servers:
    """Keyword arguments are settings."""

    def __init__(self, folder, command=TABLEKEEP):
        self.folder, self.data, self.command = folder, folder / "data", command
        self._processes = []

    def environment(self, **settings):
        settings = {"data": self.data, "port": 0, **settings}
        return os.environ | {f"TABLEKEEP_{name.upper()}": str(value) for name, value in settings.items()}

    def start(self, command="serve", **settings):
        log = self.folder / f"server-{len(self._processes)}.log"
        with log.open("w") as file:
            process = self.spawn(command, stderr=file, env=self.environment(**settings))
        return Server(process, log)

    def spawn(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "text": True, "cwd": self.folder, **options}
        self._processes.append(subprocess.Popen([self.command, *map(str, words)], **options))
        return self._processes[-1]

    def run(self, *words, **settings):
        """A command's exit status, output and errors."""
        process = self.spawn(*words, stderr=subprocess.PIPE, env=self.environment(**settings))
        output, errors = process.communicate(timeout=120)
        return process.returncode, output, errors

    def stop_all(self):
        for process in self._processes:
            with process:
                process.kill()
