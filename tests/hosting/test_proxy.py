"""The set-up of docs/club.md, behind a real nginx and a real Caddy."""

import re
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from services import ensure_caddy, ensure_nginx, free_port, throwaway_postgres

from tests.browser.harness.server import COMMAND, ROOT, Server
from tests.support.processes.live_client import CSRF, Screen, client
from tests.support.processes.servers import async_test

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


@contextmanager
def running_caddy(folder, upstream_port):
    """The committed file, with options that keep it on loopback and make its own certificate."""
    port = free_port()
    options = f"""admin off
        default_bind 127.0.0.1
        https_port {port}
        auto_https disable_redirects
        local_certs
        skip_install_trust"""
    committed = (ROOT / "deploy/Caddyfile").read_text()
    assert "admin off" in committed
    (folder / "Caddyfile").write_text(committed.replace("admin off", options))
    names = {"BLOODINK_HOST": "localhost", "BLOODINK_UPSTREAM": f"127.0.0.1:{upstream_port}"}
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    process = subprocess.Popen(
        [ensure_caddy(), "run"], cwd=folder, env=names | folders, stderr=subprocess.PIPE, text=True
    )
    caddy = SimpleNamespace(site=f"https://localhost:{port}", log="")
    try:
        # The second comes once the certificate is obtained and saved.
        while "serving initial" not in caddy.log or "releasing lock" not in caddy.log:
            line = process.stderr.readline()
            assert line, caddy.log
            caddy.log += line
        root = folder / "caddy/pki/authorities/local/root.crt"
        caddy.trust = ssl.create_default_context(cafile=root)
        while not _shakes_hands(port, caddy.trust):
            assert process.poll() is None
        yield caddy
    finally:
        process.terminate()
        caddy.log += process.communicate()[1]


def _shakes_hands(port, trust):
    """Caddy logs nothing when it has loaded the certificate that it saved."""
    try:
        with socket.create_connection(("127.0.0.1", port)) as plain:
            trust.wrap_socket(plain, server_hostname="localhost").close()
    except ssl.SSLCertVerificationError:
        raise
    except ssl.SSLError:
        return False
    return True


@pytest.fixture(scope="module")
def caddy(server, tmp_path_factory):
    with running_caddy(tmp_path_factory.mktemp("caddy"), server.port) as running:
        yield running.site, running.trust


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request):
    return request.getfixturevalue(request.param)


def test_djangos_deployment_check_is_clean(server):
    said = beside(server, "manage.py", "check", "--deploy")
    assert said == "System check identified no issues (0 silenced).\n"


@async_test
async def test_an_invited_dean_founds_a_table_and_a_guest_joins_it_live(server, proxy):
    site, trust = proxy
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


@async_test
async def test_caddy_names_the_visitor_itself_and_logs_no_address(tmp_path):
    async def echo(request):
        return web.json_response(dict(request.headers))

    claimed = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
    async with RawTestServer(echo) as upstream:
        with running_caddy(tmp_path, upstream.port) as caddy:
            link = f"{caddy.site}/seat/planted~key/"
            async with client(ssl=caddy.trust, family=socket.AF_INET) as http:
                heard = await (await http.get(link, headers=claimed)).json()
                await upstream.close()
                assert (await http.get(link)).status == 502
    assert [heard[name] for name in claimed] == ["127.0.0.1", "https"]
    assert "planted~key" not in caddy.log
