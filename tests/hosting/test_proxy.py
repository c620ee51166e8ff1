"""The set-up of docs/hosting.md, behind a real nginx."""

import re
import socket
import ssl
import subprocess
import sys

import aiohttp
import pytest
from services import ensure_nginx, free_port, throwaway_postgres

from tests.browser.harness.server import COMMAND, ROOT, Server
from tests.support.live_client import CSRF, Screen, client
from tests.support.servers import async_test

pytestmark = [pytest.mark.postgres, pytest.mark.slow]

HOSTED = {"BLOODINK_HTTPS": "true", "BLOODINK_INVITED_ONLY": "true", "BLOODINK_HOSTS": "localhost"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    with throwaway_postgres() as postgres:
        settings = {"settings": "bloodink_site.settings", "DATABASE_URL": postgres.url, **HOSTED}
        running = Server(folder, (*COMMAND, "--workers", "2", "--port"), **settings)
        yield running
        running.stop()
    assert running.errors.read_text() == ""


def beside(server, *command):
    done = subprocess.run(
        [sys.executable, *command], cwd=ROOT, env=server.environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def nginx(server, tmp_path_factory):
    """Yield its address, and a TLS context that trusts it."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out fullchain.pem"
    certify += " -keyout privkey.pem -addext subjectAltName=DNS:localhost"
    subprocess.run(["openssl", *certify.split()], cwd=folder, check=True, capture_output=True)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/bloodink": str(folder),
        ":8000": f":{server.port}",
    }.items():
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    conf = f"pid pid; error_log stderr; events {{}} http {{ {folders} {site} }}"
    (folder / "nginx.conf").write_text(conf)
    # It listens before it goes into the background.
    command = [ensure_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    subprocess.run(command, check=True)
    yield f"https://localhost:{port}", ssl.create_default_context(cafile=folder / "fullchain.pem")
    subprocess.run([*command, "-s", "stop"], check=True)


def test_djangos_deployment_check_is_clean(server):
    said = beside(server, "manage.py", "check", "--deploy")
    assert said == "System check identified no issues (0 silenced).\n"


@async_test
async def test_an_invited_dean_founds_a_table_and_a_guest_joins_it_live(server, nginx):
    site, trust = nginx
    link = beside(server, *COMMAND, "invite", "Dee")
    async with client(ssl=trust, family=socket.AF_INET) as http:

        async def post(path, session="", **data):
            cookies = f"bloodink_csrf={CSRF}; bloodink_session={session}"
            headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "Origin": site}
            return await http.post(site + path, data=data, headers=headers, allow_redirects=False)

        assert (await post("/start/", name="Stan", campaign="Mine")).status == 403
        signed_in = await post(re.match(r"https://localhost(/device/\S+)", link)[1])
        cookie = signed_in.cookies["bloodink_session"]
        assert cookie["secure"]
        assert "max-age" in signed_in.headers["Strict-Transport-Security"]
        started = await post("/start/", cookie.value, name="Dee", campaign="Ours")
        dean = await Screen(http, site, started.headers["Location"][3:-1], cookie.value).open()

        invite = re.search(rf"{site}(/join/[\w-]+/)", (await dean.get("seats/"))[1])[1]
        assert (await post(invite, name="Pat")).status == 302
        await dean.until(lambda: "Pat" in dean.regions.get("seated", ""))

        dean.headers["Origin"] = "https://elsewhere.test"
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await dean.connect()
