import subprocess
import sys
from pathlib import Path

from cutline import metrics

SCRIPT = """
import sys
from cutline.metrics import evaluate

evaluate([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).table()
print(*sys.modules)
"""


def test_using_the_library_imports_neither_streamlit_nor_plotly():
    root = Path(metrics.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root, text=True).split()
    assert "cutline.metrics.model" in loaded
    assert not {"streamlit", "plotly"} & set(loaded)


def test_the_package_offers_the_public_names_and_imports_them_on_first_use(tmp_path):
    script = (
        "import sys, cutline; print('numpy' in sys.modules, 'evaluate' in dir(cutline));"
        "print(cutline.evaluate is cutline.metrics.evaluate, cutline.metrics.decision.goal.Goal)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed == "False True\nTrue <class 'cutline.metrics.decision.goal.Goal'>\n"


def test_a_view_loads_no_streamlit_and_leaves_the_user_s_own_modules_alone(tmp_path):
    for name in ("metrics", "ui"):
        (tmp_path / f"{name}.py").write_text("OWNER = 'user'")
    script = (
        "import sys, cutline; cutline.show([0, 1], [0.2, 0.7])._repr_html_();"
        "print({'streamlit', 'metrics', 'ui', 'cli', 'demos'} & set(sys.modules));"
        "import metrics, ui; print(metrics.OWNER, ui.OWNER)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed == "set()\nuser user\n"


def test_a_plain_evaluation_loads_none_of_the_slow_parts_of_scipy(tmp_path):
    rows = "".join(f"{n % 3 // 2},{n * 37 % 100 / 100},{'ab'[n % 2]}\n" for n in range(300))
    (tmp_path / "rows.csv").write_text("actual,score,region\n" + rows)
    script = (
        "import sys; from cutline.cli.main import run; run(['evaluate', 'rows.csv']);"
        "print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "ROC AUC" in printed
    slow = {f"scipy.{name}" for name in ("special", "sparse", "optimize", "stats")}
    assert not slow & set(printed.split())
