import json
import os
import re
import subprocess
import sys
from urllib.parse import urljoin

import httpx2

from support import REPOSITORY, Folder


def test_a_wheel_built_with_only_python_makes_the_sample_builds_it_and_shows_the_dashboard(tmp_path):
    (tmp_path / "no programs").mkdir()
    only_python = {**os.environ, "PATH": str(tmp_path / "no programs")}
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, env=only_python, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--target", tmp_path / "site", *tmp_path.glob("*.whl")], env=only_python, check=True)
    installed = {**only_python, "PYTHONPATH": str(tmp_path / "site")}
    where = subprocess.check_output([sys.executable, "-c", "import tailor; print(tailor)"], cwd=tmp_path, env=installed)
    assert os.fsencode(tmp_path) in where

    folder = Folder(tmp_path / "new", "auto")
    assert folder.run("tailor", "init", "new", cwd=tmp_path, env=installed).returncode == 0
    run = folder.run("doit", "tailor", env=installed)
    assert run.stdout.endswith("3 built, 0 up to date, 0 failed\n"), run
    assert "Noor Halvorsen" in folder.text("data/applications/fernhill_payments-101/resume/resume.pdf")

    with folder.start("tailor", "serve", "--port", "0", "--no-open", "--json", env=installed) as server:
        try:
            link = json.loads(server.stdout.readline())["edit_url"]
            served = files_loaded_from(link)
        finally:
            server.kill()
    static = REPOSITORY / "tailor/web/static"
    assert {os.path.splitext(name)[1] for name in served} == {".js", ".css", ".svg", ".woff2"}
    assert served == {path.name: path.read_bytes() for path in static.glob("assets/*")}
    licences = (tmp_path / "site/tailor/web/static/licences.md").read_text(encoding="utf-8")
    assert ("SIL OPEN FONT LICENSE" in licences, "## react-dom" in licences) == (True, True)


def files_loaded_from(link):
    """What the page names, and what its style sheet names in turn."""
    with httpx2.Client(timeout=60) as client:
        page = client.get(link).raise_for_status().text
        addresses = [urljoin(link, path) for path in re.findall(r'(?:src|href)="(.+?)"', page)]
        (styles,) = (address for address in addresses if address.endswith(".css"))
        addresses += [urljoin(styles, path) for path in re.findall(r"url\((\./.+?)\)", client.get(styles).text)]
        return {address.rpartition("/")[2]: client.get(address).raise_for_status().content for address in addresses}
