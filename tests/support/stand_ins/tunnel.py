"""Stands in for `tailscale` and `cloudflared`, as their documentation describes them.

It forwards nothing: a test sends its own requests to the port that the stand-in was given. Files in
the folder say how it behaves, and it adds a line to `runs` each time that it opens a tunnel.
"""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder, program, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
FUNNEL_HOST = "table.test"


def record_run(port):
    with (folder / "runs").open("a") as runs:
        print(os.getpid(), port, file=runs)
    if (folder / "fails").exists():
        sys.exit((folder / "fails").read_text())


def tailscale():
    if arguments == ["status", "--json"]:
        state = "NeedsLogin" if (folder / "logged-out").exists() else "Running"
        print(json.dumps({"BackendState": state, "Self": {"DNSName": f"{FUNNEL_HOST}."}}))
        return
    verb, port = arguments
    assert verb == "funnel"
    record_run(port)
    if (folder / "needs-consent").exists():
        print("Funnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n123\n", flush=True)
        while (folder / "needs-consent").exists():
            time.sleep(0.05)
        print("Success.")
    print(f"Available on the internet:\n\nhttps://{FUNNEL_HOST}/", flush=True)
    time.sleep(600)


def cloudflared():
    assert arguments[:3] == ["tunnel", "--no-autoupdate", "--metrics"]
    record_run(arguments[5].removeprefix("http://127.0.0.1:"))

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"hostname": "run-%d.trycloudflare.com"}' % os.getpid())

    port = int(arguments[3].removeprefix("127.0.0.1:"))
    HTTPServer(("127.0.0.1", port), Metrics).serve_forever()


{"tailscale": tailscale, "cloudflared": cloudflared}[program]()
