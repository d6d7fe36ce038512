"""One job's passes of a TeX program, in a scratch folder, with no shell and no shell escape."""

import glob
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tailor.typeset.dialects import LATEX
from tailor.typeset.engines import tex_log
from tailor.typeset.engines.base import MAX_PDF_BYTES, Compiled, CompileError, CompileRequest
from tailor.typeset.engines.confinement import require_inside
from tailor.typeset.engines.font_files import theme_font_folders
from tailor.typeset.engines.processes import limit_resources, supervised
from tailor.typeset.engines.search_path import Reads, base_names
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.digests import digest, file_digest
from tailor.workspace.errors import cannot_write, size_in_words
from tailor.workspace.folder import CACHE, Workspace

_MOST_PASSES = 4
_LOG_TAIL = 1 << 20
_FLAGS = ("-interaction=nonstopmode", "-halt-on-error", "-file-line-error", "-no-shell-escape", "-recorder")
_PROBE = re.compile(r"\\(?:Input)?IfFileExists\s*\{([^{}\\#]+)\}")
_RELATIVE_FILE = re.compile(
    r"(\\(?:input|include|includegraphics|usepackage|documentclass|graphicspath)\*?(?:\[[^\]]*\])?\{\{?|\bPath ?= ?)"
    r"(\.\.?/[^{},\]\n]+)"
)
# Two files that `\begin{document}` would load in every compile, which is a tenth of its time.
_LOAD_EARLY = (
    r"\ifdefined\ExplSyntaxOn\ExplSyntaxOn\str_if_exist:NF\c_sys_backend_str{\sys_load_backend:n{}}\ExplSyntaxOff\fi"
    r"\csname GPT@LoadSuppPdf\endcsname"
)
# Without it, XeTeX's `office` extracts with the one character of its ligature.
_LIGATURES_AS_LETTERS = r"\XeTeXgenerateactualtext=1 "
# A source can have a variable expanded in a file's name, and so in an error.
_A_SECRET = re.compile(r"(?i)KEY|TOKEN|SECRET|PASSW")
_PDF_ID = re.compile(rb"/ID ?\[ ?<[0-9A-Fa-f]{32}> ?<[0-9A-Fa-f]{32}> ?\]")


@dataclass(frozen=True)
class TexRun:
    """TeX works in the source's folder, so that relative names mean what they do for a person, and writes elsewhere."""

    workspace: Workspace
    cancel: Cancellation
    program: Path
    job: CompileRequest
    scratch: Path

    def compile(self, text: str, format_file: Path | None = None) -> Compiled:
        self._stage(text)
        # The format's name would become the program's, by which TeX picks its search paths.
        options = [f"-fmt={format_file.stem}", "-progname=pdflatex"] if format_file else []
        formats = {"TEXFORMATS": self._relative(format_file.parent)} if format_file else {}
        for _ in range(_MOST_PASSES):
            log = self._run(options, formats)
            if not tex_log.needs_rerun(log):
                break
        warnings, missing = tex_log.warnings(log, self._name), tex_log.missing_characters(log)
        return Compiled(self._pdf(), self._reads(text), warnings, missing)

    def dump(self, preamble: str) -> tuple[Path, Reads]:
        self._stage(f"{preamble}\n{_LOAD_EARLY}\n\\dump\n")
        self._run(["-ini", "&pdflatex"], {})
        return self._output(".fmt"), self._reads(preamble)

    @property
    def _name(self) -> str:
        return self.workspace.name(self.job.path)

    @property
    def _folder(self) -> Path:
        return self.job.search.works_in or self.job.search.folders[0]

    def _output(self, suffix: str) -> Path:
        return self.scratch / f"{self.job.path.stem}{suffix}"

    def _relative(self, path: Path) -> str:
        """TeX gives meaning to `~`, `$` and `:` in a path, so the folders above the workspace are left out of it."""
        try:
            return Path(os.path.relpath(path, self._folder)).as_posix()
        except ValueError:
            return path.as_posix()

    def _stage(self, text: str) -> None:
        text = _RELATIVE_FILE.sub(self._beside_template, text)
        if self.program.name.lower().startswith("xelatex"):
            text = _LIGATURES_AS_LETTERS + text
        declared = re.search(r"\\usepackage\[(?:latin[19]|ansinew|cp1252)\]\{inputenc\}", LATEX.without_comments(text))
        self._output(".tex").write_bytes(text.encode("cp1252" if declared else "utf-8", "replace"))
        # TeX looks here first, so these hide what a run by hand left beside the source.
        for suffix in (".aux", ".out"):
            self._output(suffix).write_bytes(b"")
        for name in re.findall(r"\\include\s*\{([\w-][\w/-]*)/", text):
            (self.scratch / name).mkdir(parents=True, exist_ok=True)

    def _beside_template(self, match: re.Match[str]) -> str:
        """TeX searches no path for `./name` or `../name`, so one that only the template has is pointed there."""
        for folder in self.job.search.folders:
            path = folder / match[2]
            if path.is_dir() or any(path.parent.glob(f"{glob.escape(path.name)}.*")) or path.is_file():
                return match[0] if folder == self._folder else f"{match[1]}{self._relative(folder)}/{match[2]}"
        return match[0]

    def _environment(self) -> dict[str, str]:
        folders = os.pathsep.join(map(self._relative, self.job.search.folders))
        with_fonts = os.pathsep.join([folders, *theme_font_folders()])
        searched = {"TEXINPUTS": folders, "OPENTYPEFONTS": with_fonts, "TTFONTS": with_fonts}
        return {
            # Huge pages save a tenth of a short run, which is mostly spent filling TeX's memory.
            "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
            **{name: value for name, value in os.environ.items() if not _A_SECRET.search(name)},
            **{name: f"{first}{os.pathsep}{os.environ.get(name, '')}" for name, first in searched.items()},
            # TeX runs helpers, such as xdvipdfmx, that lie beside it.
            "PATH": f"{os.environ.get('PATH', os.defpath)}{os.pathsep}{self.program.parent}",
            "SOURCE_DATE_EPOCH": str(int(self.job.time.timestamp())),
            "max_print_line": "10000",
            "openout_any": "p",
        }

    def _run(self, options: list[str], variables: dict[str, str]) -> str:
        self.cancel.check()
        seconds = self.workspace.settings.compile_timeout
        places = [f"-output-directory={self._relative(self.scratch)}", f"-jobname={self.job.path.stem}"]
        command = [str(self.program), *_FLAGS, *places, *options, self._relative(self._output(".tex"))]
        with self._output(".stderr").open("wb") as errors:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self._folder,
                    env=self._environment() | variables,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise CompileError(f"Cannot run {self.program.name}: {error.strerror}. Reinstall it.") from None
        limit_resources(process, seconds)
        with supervised(process, self._name, seconds, self.cancel):
            process.wait()
        if self.workspace.confined:  # Before any error is told, because that may quote what was read.
            require_inside(self.workspace, self._name, (self._folder / name for name in self._recorded()), self.program)
        log = _tail(self._output(".log"))
        if process.returncode:
            self._check_disk()
            raise tex_log.first_error(log, self._name, self._name_in_log) or CompileError(
                f"{self._name}: {self.program.name} stopped with status {process.returncode} and gave no reason. "
                "Run it on the source by hand to see why, or try `tailor doctor`."
            )
        return log

    def _check_disk(self) -> None:
        """On a full disk TeX cannot even log why it stopped."""
        try:
            self._output(".probe").write_bytes(bytes(1 << 18))
        except OSError as error:
            raise cannot_write(f"{CACHE}/", error) from None

    def _pdf(self) -> bytes:
        path = self._output(".pdf")
        size = path.stat().st_size if path.exists() else 0
        if not size:
            raise CompileError(f"{self._name} gives no pages. Put the resume after its \\begin{{document}}.")
        if size > MAX_PDF_BYTES:
            raise CompileError(f"{self._name}: the PDF is past the limit of {size_in_words(MAX_PDF_BYTES)}.")
        # TeX derives the file's id from the scratch folder's name; one from the content makes builds repeatable.
        pdf = path.read_bytes()
        content_id = digest(_PDF_ID.sub(b"", pdf)).upper().encode()
        return _PDF_ID.sub(lambda match: re.sub(rb"[0-9A-Fa-f]{32}", content_id, match[0]), pdf)

    def _local_name(self, mentioned: str) -> str | None:
        path = Path(os.path.normpath(self._folder / mentioned))
        if path.is_relative_to(self.scratch.parent.parent) and not path.is_relative_to(self._folder):
            return None
        if os.path.isabs(mentioned):
            return self.job.search.name_of(path)
        return self.job.search.name_of(path) or Path(mentioned).as_posix()

    def _name_in_log(self, mentioned: str) -> str | None:
        if mentioned.endswith(f"{self.scratch.name}/{self.job.path.name}"):
            return self._name
        path = self.job.search.find(name) if (name := self._local_name(mentioned)) else None
        return self.workspace.name(Path(os.path.normpath(path))) if path else None

    def _recorded(self) -> set[str]:
        recording = os.fsdecode(self._output(".fls").read_bytes()) if self._output(".fls").exists() else ""
        return {line[6:] for line in recording.splitlines() if line.startswith("INPUT ")}

    def _reads(self, text: str) -> Reads:
        reads, search = Reads(), self.job.search
        local_roots = tuple(map(str, (*search.folders, self.workspace.cache)))
        for mentioned in self._recorded():
            is_foreign = os.path.isabs(mentioned) and not mentioned.startswith(local_roots)
            if is_foreign and f"{{{os.path.dirname(mentioned)}/" in text:
                reads.local[mentioned] = file_digest(mentioned)
            elif is_foreign:
                reads.system[mentioned] = file_digest(mentioned, never_edited=True)
            elif name := self._local_name(mentioned):
                reads.local[name] = search.digest(name)
        sources = [
            path for name in reads.local if name.endswith((".tex", ".cls", ".sty")) and (path := search.find(name))
        ]
        probed = _PROBE.findall("\n".join([text, *map(_tail, sources)]))
        looked_for = {*probed, *(f"{name}.tex" for name in probed if not Path(name).suffix)}
        for name in looked_for | search.shadowing(base_names(reads.system)):
            reads.local.setdefault(name, search.digest(name))
        return reads


def _tail(path: Path) -> str:
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _LOG_TAIL))
            return file.read().decode("utf-8", "replace").replace("\r\n", "\n")
    except OSError:
        return ""
