"""A workspace to test with, used as its owner and their agent would use it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pypdfium2
from doit.cmd_run import opt_outfile
from doit.doit_cmd import DoitMain
from typer.testing import CliRunner

from tailor.cli.app import make_app
from tailor.jobs.importing.fetching import Fetcher
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import Actor

REPOSITORY = Path(__file__).resolve().parent.parent
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first opens a page sooner
MASTER = "data/templates/full_resume.md"
TRACKER = "trackers/acme.md"
APP = "data/applications/acme-1"
PDF = f"{APP}/resume/resume.pdf"
LETTER = f"{APP}/cover/cover-letter.pdf"
PARAGRAPHS = "data/templates/cover_letter.md"
QUARRY = "data/quarry/cv.en.yaml"
SNAPSHOT = f"{APP}/resume/snapshot.yaml"
CONTEXT = f"{APP}/resume/ai_context.md"
SKELETON = "data/templates/resume_skeleton.tex"
NOW = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
AGENT, PERSON = Actor("agent", "test"), Actor("human", "test")
NO_NETWORK = Fetcher(resolve=lambda host, port: [], connect=None)

MASTER_TEXT = """\
# Ada Example
ada@example.com | +1 555 0100 | Toronto, Canada

## Summary
Backend engineer with eight years in payments.

## Experience
### Senior Engineer | Northwind | Toronto | 2021-03 – present
- Cut checkout latency by 40% by moving hot paths to Redis.
- Helped move 12 services to Kubernetes.

### Analyst | Contoso | Ottawa | 2018 – 2021
- Wrote SQL reports for the finance team.

## Education
### BSc Computer Science | University of Example | 2014 – 2018

## Skills
- Languages: Python, Go, SQL
"""


def note(company="Acme", position="Engineer", job_id=1, description="We need Python and Redis.", **fields):
    fields = {"job_db_id": job_id, "company": company, "position": position, "status": "Reviewed", **fields}
    front = "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return f"---\n{front}---\n## Job Description\n{description}\n\n## Notes\nMy private thought.\n"


def latex(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def pdf_pages(path):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document]


def wait_until(condition, seconds=60):
    """It asks ever less often, because asking takes time from what it waits for."""
    start = time.monotonic()
    while not condition():
        waited = time.monotonic() - start
        assert waited < seconds, "waited in vain"
        time.sleep(min(0.01 + waited / 4, 0.5))


@dataclass
class Folder:
    root: Path
    engine: str
    now: datetime = NOW
    actor: Actor = AGENT
    fetcher: Fetcher = NO_NETWORK
    trusts_agents: bool = False

    @classmethod
    def create(cls, root, engine):
        folder = cls(root, engine)
        folder.write(MASTER, MASTER_TEXT)
        folder.write(TRACKER, note())
        folder.configure()
        shutil.copy(REPOSITORY / "dodo.py", root)
        return folder

    def sharing(self, tex_formats):
        (self.root / ".tailor").mkdir()
        (self.root / ".tailor/formats").symlink_to(tex_formats)
        return self

    def with_formats_of_its_own(self):
        (self.root / ".tailor/formats").unlink(missing_ok=True)
        return self

    @property
    def source(self):
        return f"{APP}/resume/resume.{'typ' if self.engine == 'typst' else 'tex'}"

    def __truediv__(self, name):
        return self.root / name

    def configure(self, *lines):
        trust = ["trust_agents = true"] if self.trusts_agents else []
        self.write("tailor.toml", "\n".join([f'engine = "{self.engine}"', *trust, *lines]))

    def trust_agents(self):
        self.trusts_agents = True
        self.configure()

    def approve(self, reply=None, **request):
        """The person approves what a reply proposed or, with none, all that waits."""
        ids = [one["id"] for one in (reply or self.ok("get_proposals"))["proposed"]]
        return replace(self, actor=PERSON).ok("approve_wordings", approve=ids, **request)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def bytes(self, name):
        return (self.root / name).read_bytes()

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def edit_source(self, words="Edited by hand"):
        self.replace(self.source, "Backend engineer", f"{words}, backend engineer")

    def text(self, name=PDF):
        return " ".join(pdf_pages(self.root / name))

    def built(self, tracker=TRACKER):
        """The text of its resume, after a build."""
        return self.text(self.build(tracker)["resume_pdf_path"])

    def backups(self, ending=""):
        return sorted((self.root / APP / "backups").glob(f"*{ending}"))

    def files(self):
        """Every file but the cache's, with its content."""
        paths = (path for path in self.root.rglob("*") if path.is_file())
        named = {path.relative_to(self.root).as_posix(): path for path in paths}
        return {
            name: path.read_bytes() for name, path in named.items() if not name.startswith((".tailor/", "__pycache__"))
        }

    def call(self, operation, **request):
        return perform(operation, request, Call(self.root, self.actor, clock=lambda: self.now, fetcher=self.fetcher))

    def ok(self, operation, **request):
        reply = self.call(operation, **request)
        assert "error" not in reply, reply
        return reply

    def refused(self, operation, code="VALIDATION_ERROR", **request):
        """The message of a call that must fail, and change no tracker."""
        before = {path: path.read_bytes() for path in self.root.glob("trackers/*")}
        error = self.call(operation, **request).get("error", {})
        assert error.get("code") == code, error
        assert {path: path.read_bytes() for path in self.root.glob("trackers/*")} == before
        return error["message"]

    def add(self, text, **fields):
        return self.ok("add_job_from_text", text=text, **fields)["job"]

    def tailor(self, *trackers, **options):
        return self.call("career_tailor", items=[{"tracker_path": path} for path in trackers or [TRACKER]], **options)

    def build(self, tracker=TRACKER, **options):
        """The result of an item that must succeed, with the reply's warnings."""
        reply = self.tailor(tracker, **options)
        assert reply.get("success_count") == 1, reply
        return {**reply["results"][0], "warnings": reply["warnings"]}

    def fail(self, code, tracker=TRACKER, **options):
        """The result of an item that must fail with this code, and safely."""
        (result,) = self.tailor(tracker, **options)["results"]
        assert (result["success"], result["action"], result.get("error_code")) == (False, "failed", code), result
        assert str(self.root.parent) not in result["error"]
        assert "Traceback" not in result["error"]
        return result

    def finalize(self, tracker=TRACKER, **options):
        return self.call("finalize_resume_batch", items=[{"tracker_path": tracker}], **options)["results"][0]

    def start(self, program, *arguments, **options):
        defaults = {"cwd": self.root, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([sys.executable, "-m", program, *arguments], **{**defaults, **options})

    def run(self, program, *arguments, stdin=None, apart=False, **options):
        """It runs in this process, unless it is to run `apart` or with a process's options."""
        if program == "doit" and not (apart or options):
            return self._run_doit(arguments)
        if program == "tailor" and not (apart or options):
            with chdir(self.root):
                app = make_app(list(arguments))
                result = CliRunner().invoke(app, arguments, stdin, catch_exceptions=False, prog_name="tailor")
            return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)
        with self.start(program, *arguments, stdin=subprocess.PIPE, **options) as process:
            out, err = process.communicate(stdin, timeout=120)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def _run_doit(self, arguments):
        with ExitStack() as stack:
            out = stack.enter_context(redirect_stdout(StringIO()))
            err = stack.enter_context(redirect_stderr(StringIO()))
            stack.enter_context(patch.dict(opt_outfile, default=out))
            stack.enter_context(chdir(self.root))
            # A process holds the build lock until it exits, and imports one `dodo.py`.
            stack.enter_context(patch("tailor.dodo.atexit", register=stack.callback))
            stack.enter_context(patch.object(sys, "path", list(sys.path)))
            stack.callback(sys.modules.pop, "dodo", None)
            try:
                status = DoitMain().run(list(arguments))
            except SystemExit as error:
                status = error.code
        return subprocess.CompletedProcess(arguments, status or 0, out.getvalue(), err.getvalue())

    def program(self, name, script):
        """An executable shell script, outside the workspace."""
        path = self.root.parent / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        path.chmod(0o755)
        return str(path)

    def counting_pdflatex(self):
        """A pdflatex that notes the arguments of each call, and a function that gives those."""
        log = self.root.parent / "calls.log"
        log.touch()
        command = self.program("pdflatex", f'echo "$*" >> "{log}"\nexec "{shutil.which("pdflatex")}" "$@"')
        return command, lambda: log.read_text(encoding="utf-8").splitlines()


def with_same_times(path, change):
    before = os.stat(path)
    change()
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def long_resume(bullets=20):
    """Three roles whose bullets are so long that six of each overflow a page; the last of each role names a tool."""
    roles = [("Lead", "Northwind", "2021 – present", "Kafka"), ("Developer", "Contoso", "2017 – 2021", "Kubernetes")]
    roles.append(("Intern", "Fabrikam", "2015 – 2017", "PostgreSQL"))
    lines = ["# Ada Example", "ada@example.com", "## Summary", "Backend engineer.", "## Experience"]
    for title, firm, dates, tool in roles:
        lines.append(f"### {title} | {firm} | {dates}")
        lines += [f"- Tidied {firm} shelf {n}{', and then dusted it with care' * (9 + n % 6)}." for n in range(bullets)]
        lines.append(f"- Ran {tool} for {firm}.")
    return "\n".join([*lines, "## Education", "### BSc | Example University | 2015", "## Skills", "- Tools: Go, Kafka"])


def nodes(tree):
    yield tree
    for child in tree.get("children", []):
        yield from nodes(child)


@dataclass
class Trees:
    """A folder's quarry or, with a tracker, that job's snapshot."""

    folder: Folder
    tracker: str | None = None

    def call(self, operation, **request):
        reply = self.folder.call(operation, **({"tracker_path": self.tracker} if self.tracker else {}), **request)
        assert "error" not in reply, reply
        return reply

    def refused(self, operation, **request):
        """The message; and nothing but the journal's bookkeeping may have changed."""

        def files():
            return {
                name: data for name, data in self.folder.files().items() if "journal" not in name and "git" not in name
            }

        self.tree()
        before = files()
        reply = self.folder.call(operation, **({"tracker_path": self.tracker} if self.tracker else {}), **request)
        assert reply.get("error", {}).get("code") == "VALIDATION_ERROR", reply
        assert files() == before
        return reply["error"]["message"]

    def tree(self):
        return self.call("get_tree")["tree"]

    def node(self, words):
        return next(node for node in nodes(self.tree()) if words in str(node.get("data")) or node["id"] == words)

    def id(self, words):
        return self.node(words)["id"]

    def reword(self, words, text, **options):
        return self.call("update_node", id=self.id(words), data={"text": text}, **options)
