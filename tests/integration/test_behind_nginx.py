"""The proxy of docs/serving.md, as it stands there, on loopback."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from scripts import driving

# Browsers take any name under localhost for loopback.
NAME = "cutline.localhost"
MANUAL = (driving.ROOT / "docs" / "serving.md").read_text("utf-8")
LOGIN = {"username": "analyst", "password": "for-this-test"}


@contextmanager
def proxy(folder, upstream):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    keys = ["-keyout", "key.pem", "-out", "certificate.pem", "-subj", f"/CN={NAME}"]
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *keys]
    subprocess.run(making, cwd=folder, check=True, capture_output=True)
    (folder / "users").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
    [site] = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
    for documented, here in {
        "cutline.example.org": NAME,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/cutline": str(folder),
        "http://127.0.0.1:8501": upstream,
    }.items():
        site = site.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    places = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/log warn;"
        f"events {{}} http {{ access_log off; {places} {site} }}"
    )
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([nginx, "-e", folder / "log", "-c", folder / "nginx.conf"]) as process:
        try:
            driving.wait_until_listening(process, port)
            yield f"https://{NAME}:{port}"
        finally:
            process.kill()


def test_a_team_can_log_in_upload_drag_and_download(browser, tmp_path):
    rng = np.random.default_rng(0)
    scores = rng.random(150_000)
    frame = pd.DataFrame({"actual": (rng.random(150_000) < scores) * 1, "score": scores})
    env = os.environ | {"STREAMLIT_SERVER_ALLOWED_HOSTS": NAME}
    with driving.server(env=env) as upstream, proxy(tmp_path, upstream) as address:
        with browser.new_context(ignore_https_errors=True) as stranger:
            direct = address.replace(NAME, "127.0.0.1")
            assert stranger.request.get(direct).status == 401

        with browser.new_context(ignore_https_errors=True, http_credentials=LOGIN) as context:
            page = context.new_page()
            page.goto(address)
            driving.settle(page)
            driving.upload(page, "large.csv", frame.to_csv(index=False).encode())
            driving.hold_thumb(page, 0.5, 0.3)
            page.mouse.up()
            driving.settle(page)
            page.reload()
            driving.settle(page)
            threshold = float(page.locator("[data-threshold]").get_attribute("data-threshold"))
            caught = frame["actual"][scores >= threshold].sum()
            assert threshold == pytest.approx(0.3, abs=0.01)
            assert page.locator('[data-count="tp"]').text_content() == str(caught)
            page.locator('.cl-cell[data-cell="fp"]').click()
            with page.expect_download() as download:
                page.get_by_role("button", name=re.compile(r"Download [\d,]+ rows")).click()
            assert len(pd.read_csv(download.value.path())) == (scores >= threshold).sum() - caught
            ours = [each for each in context.cookies() if each["name"].startswith("cutline")]
            assert [each["secure"] for each in ours] == [True, True]
    assert "buffered to a temporary file" not in (tmp_path / "log").read_text()
