"""The embedded Typst engine.

Typst does not say which files it read. So it compiles in a scratch folder, and each file that it misses there is
brought in: what it read is then exactly what was brought.
"""

import atexit
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tailor.typeset.engines.base import MAX_PDF_BYTES, Compiled, CompileError, CompileRequest
from tailor.typeset.engines.confinement import require_inside
from tailor.typeset.engines.font_files import theme_font_folders
from tailor.typeset.engines.processes import scratch_folder, supervised
from tailor.typeset.engines.search_path import Reads
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.digests import digest, digest_of, file_digest
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

# As deep as an application's source lies in a workspace, so that `../x` and `/x` mean the same as there.
_DEPTH = "w/w/w/w"
_MOST_FILES = 200
_MISSING = re.compile(r"file not found \(searched at (.+?)\)$", re.MULTILINE)
_UNKNOWN_FONT = re.compile(r"unknown font family: (.+)")
_idle: list["subprocess.Popen[bytes]"] = []


class Typst:
    name = "typst"

    def __init__(self, workspace: Workspace, cancel: Cancellation) -> None:
        self._workspace = workspace
        self._cancel = cancel

    @property
    def signature(self) -> str:
        return digest_of(_versions())

    def compile(self, job: CompileRequest) -> Compiled:
        with scratch_folder(self._workspace) as scratch:
            source, reads = scratch / _DEPTH / job.path.name, Reads()
            source.parent.mkdir(parents=True)
            source.write_bytes(job.text.encode("utf-8", "replace"))
            for name in job.search.fonts:
                self._bring(job, name, scratch / "fonts" / Path(name).name, reads)
            reply = self._compile_bringing_files(job, scratch, reads, [])
            # The system's fonts are slow to list and differ between machines, so they are the last resort.
            if wanted := _unknown_fonts(reply):
                reply = self._compile_bringing_files(job, scratch, reads, wanted)
                reads.system = {path: file_digest(path, never_edited=True) for path in reply["font_files"]}
            warnings: list[str] = [
                Notice(
                    "font_missing",
                    f"{self._workspace.name(job.path)}: the font `{font}` is not installed, "
                    "so a fallback font stands in.",
                    font=font,
                )
                for font in _unknown_fonts(reply)
            ]
            return Compiled(self._workspace.read(scratch / "out.pdf", limit=MAX_PDF_BYTES), reads, warnings)

    def _compile_bringing_files(
        self, job: CompileRequest, scratch: Path, reads: Reads, wanted_fonts: list[str]
    ) -> dict[str, Any]:
        folder = scratch / _DEPTH
        request = {
            "source": str(folder / job.path.name),
            "root": str(scratch),
            "output": str(scratch / "out.pdf"),
            "fonts": [*theme_font_folders(), *([str(scratch / "fonts")] if job.search.fonts else [])],
            "system_fonts": bool(wanted_fonts),
            "wanted_fonts": wanted_fonts,
            "time": job.time.isoformat(timespec="seconds"),
            "seconds": self._workspace.settings.compile_timeout,
        }
        while "error" in (reply := self._ask(request, self._workspace.name(job.path))):
            missing = _MISSING.search(reply["error"])
            name = _name_from(folder, missing[1]) if missing else ""
            if not missing or name in reads.local or len(reads.local) > _MOST_FILES or not job.search.find(name):
                cause = f"the file `{name}` was not found. Put it beside the source or the template" if name else ""
                raise self._explained(job, reply, cause)
            self._bring(job, name, Path(os.path.normpath(folder / name)), reads)
        if "errno" in reply:
            raise OSError(reply["errno"], os.strerror(reply["errno"]))
        return reply

    def _bring(self, job: CompileRequest, name: str, to: Path, reads: Reads) -> None:
        path = job.search.find(name) or Path(name)
        if self._workspace.confined:
            require_inside(self._workspace, self._workspace.name(job.path), [path])
        data = self._workspace.read(path, limit=MAX_PDF_BYTES)
        to.parent.mkdir(parents=True, exist_ok=True)
        to.write_bytes(data)
        reads.local[name] = digest(data)

    def _ask(self, request: dict[str, Any], name: str) -> dict[str, Any]:
        self._cancel.check()
        worker = _take_worker()
        assert worker.stdin and worker.stdout
        line = b""
        try:
            with supervised(worker, name, request["seconds"], self._cancel), suppress(OSError):
                worker.stdin.write(json.dumps(request).encode() + b"\n")
                worker.stdin.flush()
                line = worker.stdout.readline()
            if not line:
                raise CompileError(f"{name}: Typst stopped without a result, perhaps out of memory. Check its loops.")
        except BaseException:
            _dismiss(worker)
            raise
        _idle.append(worker)
        return dict(json.loads(line))

    def _explained(self, job: CompileRequest, reply: dict[str, Any], cause: str) -> CompileError:
        where = self._workspace.name(job.path)
        if place := re.search(rf"┌─ .*?{_DEPTH}/(.+):(\d+):\d+", reply["diagnostic"].replace("\\", "/")):
            path = job.search.find(place[1]) or job.path
            where = f"{self._workspace.name(path)}, line {place[2]}"
        message = reply["error"].split("\n")[0].replace(str(self._workspace.root), ".")[:400]
        return CompileError(f"{where}: {cause or f'{message}. Correct the source and build again'}.")


def _name_from(folder: Path, searched: str) -> str:
    return Path(os.path.relpath(searched.removeprefix("\\\\?\\"), folder)).as_posix()


def _unknown_fonts(reply: dict[str, Any]) -> list[str]:
    return sorted({match[1] for warning in reply["warnings"] if (match := _UNKNOWN_FONT.match(warning))})


@cache
def _versions() -> tuple[str, str]:
    return version("typst"), version("rendercv-fonts")


def _take_worker() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _dismiss(worker)
        return worker
    return subprocess.Popen(
        [sys.executable, "-P", str(Path(__file__).with_name("typst_worker.py"))],
        cwd=Path(__file__).anchor,  # It outlives any one workspace, and must hold no folder open.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _dismiss(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with suppress(OSError), worker:
        pass


@atexit.register
def _dismiss_all() -> None:
    while _idle:
        _dismiss(_idle.pop())
