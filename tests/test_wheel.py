"""Built into a wheel and installed elsewhere, the project serves what the checkout does."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from hashlib import sha256
from pathlib import Path

from tests.app.clients import connect

ROOT = Path(__file__).parent.parent
FOLDERS = ["app", "engine", "static", "templates"]
FETCH = """
import hashlib, json, sys
from fastapi.testclient import TestClient
from belieflab.app.server import create_app

client = TestClient(create_app())
print(json.dumps({url: hashlib.sha256(client.get(url).raise_for_status().content).hexdigest() for url in sys.argv[1:]}))
"""


def files(root):
    paths = (path for folder in FOLDERS for path in (root / folder).rglob("*"))
    return {path.relative_to(root).as_posix() for path in paths if path.is_file() and "__pycache__" not in path.parts}


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_installed_wheel_is_complete(tmp_path):
    site = install(tmp_path)
    assert files(site / "belieflab") == files(ROOT)
    urls = ["/", "/embed", "/docs", "/api/v1/examples/burglary"]
    urls += [f"/{file}" for file in files(ROOT) if file.startswith("static/")]
    client = connect()
    assert json.loads(installed(site, "-c", FETCH, *urls)) == {
        url: sha256(client.get(url).content).hexdigest() for url in urls
    }
    assert "0.0162837" in installed(site, site / "bin" / "belieflab", "infer", "burglary", "-e", "John calls=yes")


def install(place):
    """Build from a copy, so that nothing an earlier build left behind can fill a gap."""
    source, site = place / "source", place / "site"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--no-isolation", source)
    (wheel,) = source.glob("dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    shutil.rmtree(source)
    return site


def installed(site, *arguments):
    """With -S, Python finds the dependencies but not the editable install of the checkout."""
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    return python("-S", *arguments, cwd=site.parent, env=os.environ | {"PYTHONPATH": path})
