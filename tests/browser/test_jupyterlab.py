"""A chapter in real JupyterLab, started as `make lab` and Binder start it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
CHAPTER = "chapters/fano.md"
PATIENCE = 120_000  # milliseconds


@pytest.fixture
def lab(tmp_path):
    """Serve a copy of the book, since JupyterLab saves what it opens. Yields CHAPTER's address."""
    for folder in ("chapters", "lib"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    token = secrets.token_hex()
    private = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = {name: str(tmp_path / name) for name in private}
    environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(tmp_path)}
    command = [ROOT / "binder" / "start", Path(sys.executable).with_name("jupyter-lab")]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(command + options, cwd=tmp_path, env=os.environ | environment) as server:
        try:
            details = tmp_path / "JUPYTER_RUNTIME_DIR" / f"jpserver-{server.pid}.json"
            for _ in range(PATIENCE // 100):
                if details.with_name(f"{details.stem}-open.html").exists():
                    break
                assert server.poll() is None, "JupyterLab stopped"
                time.sleep(0.1)
            yield f"{json.loads(details.read_text())['url']}lab/tree/{CHAPTER}?token={token}"
        finally:
            server.terminate()


def test_a_chapter_is_a_live_notebook(visit, lab, tmp_path):
    # Tall, because JupyterLab renders only the cells that are in view.
    page = visit(lab, viewport={"width": 1280, "height": 30_000})
    notebook = page.locator(".jp-Notebook")
    notebook.locator(".katex").first.wait_for()
    notebook.get_by_role("link", name="Theorem 1").first.wait_for()
    for fault in ("{prf:", "Unknown Directive", "Unknown Role"):
        expect(notebook).not_to_contain_text(fault, use_inner_text=True)

    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    explorer = notebook.locator(".widget-vbox").first
    before = explorer.locator("img").get_attribute("src")
    handle = explorer.locator(".noUi-handle")
    handle.press("ArrowRight" if float(handle.get_attribute("aria-valuenow")) == 0 else "ArrowLeft")
    expect(explorer.locator("img")).not_to_have_attribute("src", before, timeout=PATIENCE)

    with (tmp_path / "lib" / "checks.py").open("a") as module:
        module.write("\nEDIT = 'took ' + 'effect'\n")
    editor = notebook.locator(".jp-CodeCell .cm-content").last
    editor.fill("import lib.checks; print(lib.checks.EDIT)")
    editor.press("Shift+Enter")
    expect(notebook).to_contain_text("took effect", timeout=PATIENCE)
    expect(notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
