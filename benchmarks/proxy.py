"""Two replicas behind nginx, with the shipped configuration on ports and in a folder of its own."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .servers import HOST, free_port, listening

SHIPPED = Path(__file__).parent.parent / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


@contextmanager
def proxying(replicas: Sequence[str], folder: Path) -> Iterator[str]:
    """Run nginx in front of these origins, and give the app's address. Its logs go in the folder."""
    port, site = free_port(), SHIPPED.read_text("utf-8")
    for shipped, ours in zip(("127.0.0.1:8001", "127.0.0.1:8002"), replicas, strict=True):
        site = site.replace(shipped, ours.removeprefix("http://"))
    site = site.replace("listen 80;", f"listen {HOST}:{port};").replace("/var/log/nginx", str(folder))
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 2048; }}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {paths}\n{site} }}", "utf-8")
    with listening([NGINX or "nginx", "-e", folder / "error.log", "-c", folder / "nginx.conf"], port):
        yield f"http://{HOST}:{port}/lab"
