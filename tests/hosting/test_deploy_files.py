"""The Compose file and the workflows, as their own tools read them. Nothing here runs them."""

import json
import subprocess
from ipaddress import ip_address, ip_network

import pytest
from services import from_conda_forge

from tests.browser.harness.server import ROOT

# The mark puts them in the run that installs the hosting tests' programs.
pytestmark = [pytest.mark.postgres, pytest.mark.slow]

GIVEN = {"BLOODINK_HOST": "table.example.org", "POSTGRES_PASSWORD": "planted/@:password"}


def program(name):
    return from_conda_forge(name) or pytest.skip(f"It needs {name}, or micromamba to install it.")


def compose_config(variables):
    files = ["--file=deploy/compose.yaml", "--env-file=/dev/null"]
    command = [program("docker-compose"), *files, "config", "--format=json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def config():
    done = compose_config(GIVEN)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize("missing", GIVEN)
def test_compose_has_no_default_name_or_password(missing):
    done = compose_config(GIVEN | {missing: ""})
    assert done.returncode
    assert f"{missing} is missing a value" in done.stderr


def test_only_caddy_is_published_and_each_service_is_checked_and_keeps_its_data(config):
    services = config["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    for service in services.values():
        assert service["healthcheck"]["test"]
        assert "volume" in [volume["type"] for volume in service["volumes"]]


def test_the_app_believes_caddys_address_which_no_other_container_can_take(config):
    caddy = config["services"]["caddy"]["networks"]["front"]["ipv4_address"]
    assert config["services"]["app"]["environment"]["BLOODINK_PROXIES"] == caddy
    (network,) = config["networks"]["front"]["ipam"]["config"]
    assert ip_address(caddy) in ip_network(network["subnet"])
    assert ip_address(caddy) not in ip_network(network["ip_range"])


def test_the_workflows_pass_actionlint():
    workflows = list(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    done = subprocess.run([program("actionlint"), *workflows], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
