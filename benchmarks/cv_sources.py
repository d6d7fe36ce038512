"""The CVs in `cv/` are kept as sources, and printed by the programs that people make theirs with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import typst

_QUIET_BROWSER = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync "
    "--disable-component-update --no-pdf-header-footer"
)


def as_pdf(source: Path, folder: Path) -> Path:
    pdf = folder / f"{source.stem}.pdf"
    if source.suffix == ".typ":
        typst.compile(str(source), output=str(pdf))
    elif source.suffix == ".tex":
        for _ in range(2):
            _run("pdflatex", "-interaction=batchmode", f"-output-directory={folder}", str(source))
    elif source.suffix == ".html":
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        places = (f"--user-data-dir={folder / 'browser'}", f"--print-to-pdf={pdf}")
        _run("chromium", *_QUIET_BROWSER.split(), *as_root, *places, str(source))
    else:
        _convert(source, "pdf", folder)
    return pdf if pdf.exists() else sys.exit(f"{source.name} could not be printed.")


def as_docx(source: Path, folder: Path) -> Path:
    _convert(source, "docx", folder)
    return folder / f"{source.stem}.docx"


def _convert(source: Path, kind: str, folder: Path) -> None:
    profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
    _run("soffice", profile, "--headless", "--convert-to", kind, "--outdir", str(folder), str(source))


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        sys.exit(f"This benchmark needs {program}. docs/benchmarks.md lists the packages.")
    subprocess.run([program, *arguments], capture_output=True, check=False)
