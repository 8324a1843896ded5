"""A real nginx before a test's server, set up as server/README.md says."""
import contextlib
import re
import socket
import subprocess

from programs import need
from wire import DEADLINE, ROOT, make_certificate, wait_for

# Debian's own file: its limits, its logs, and a site that takes whatever no other does.
STOCK = """\
worker_processes 1;
daemon off;
pid {folder}/pid;
error_log {folder}/error.log info;
events {{
\tworker_connections 768;
}}
http {{
    access_log {folder}/access.log;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    include {folder}/arcade.conf;
    server {{ listen 127.0.0.1:{plain_port} default_server; root {folder}/nothing; }}
}}
"""
DEBIAN_PROXY_PARAMS = """
proxy_set_header Host $host;
proxy_set_header X-Real-IP $remote_addr;
proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
proxy_set_header X-Forwarded-Proto $scheme;
"""


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Nginx:
    """`port` has TLS, and `plain_port` stands for port 80. Both are known before it starts."""

    def __init__(self, folder):
        self.program = need("nginx")
        self.folder, self.stack = folder / "nginx", contextlib.ExitStack()
        self.folder.mkdir()
        self.port, self.plain_port = self.reserve(), self.reserve()
        self.url = f"https://127.0.0.1:{self.port}"

    def reserve(self):
        holder = self.stack.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def write_site(self, server, changes):
        site = (ROOT / "server/dist/nginx.conf").read_text()
        for old, new in changes.items():
            assert old in site
            site = site.replace(old, new)
        site = site.replace("127.0.0.1:27223", server.address)
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("listen 80;", f"listen 127.0.0.1:{self.plain_port};")
        site = site.replace("listen [::]:80;", "")
        for name, path in zip(("fullchain", "privkey"), make_certificate(self.folder / "site")):
            site = re.sub(rf"\S+{name}.pem", str(path), site)
        (self.folder / "arcade.conf").write_text(site)

    def start(self, server, changes=None):
        """`changes` are replacements in the shipped file."""
        self.write_site(server, changes or {})
        main = self.folder / "nginx.conf"
        main.write_text(STOCK.format(folder=self.folder, plain_port=self.plain_port))
        recipe = (ROOT / "server/README.md").read_text().replace("\\\n", "")
        for command in re.findall(r"^(sed .*) /etc/nginx/nginx.conf$", recipe, re.MULTILINE):
            subprocess.run(["sh", "-c", f'{command} "$0"', main], check=True)
        # A service's usual soft limit.
        limited = ["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh"]
        self.process = subprocess.Popen([*limited, self.program, "-e", "stderr", "-c", main])
        self.stack.callback(self.stop)
        wait_for(lambda: listens(self.port), "nginx")

    def stop(self):
        self.process.terminate()
        self.process.wait(DEADLINE)

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def close(self):
        self.stack.close()
