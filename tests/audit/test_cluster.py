"""Audits on a real Dask scheduler with workers, which these tests start on the loopback."""

import socket
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from theorycheck import Settings
from theorycheck.audit.collecting import collect
from theorycheck.audit.workers.running import run


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
        silence_logs=50,
    ) as cluster:
        yield cluster.scheduler_address


def audit_everywhere(project, scheduler, *arguments):
    ways = {"one": [], "two": ["--jobs", 2], "cluster": ["--scheduler", scheduler]}
    for name, way in ways.items():
        assert project.audit(*arguments, "--out", name, *way).returncode == 0
    assert project.files("one") == project.files("two") == project.files("cluster")


def test_a_cluster_writes_the_report_of_a_local_run(project, scheduler):
    project.command("init")
    project.script(
        "lemmas/raises.py", "claim = Scripted('raises', lambda: open(__file__ + '.csv'))"
    )
    project.audit("lemmas", "--out", "local")
    assert project.audit("lemmas", "--scheduler", scheduler).returncode == 1
    assert project.files() == project.files("local")


def test_proofs_across_files_and_each_kind_of_claim_are_the_same_everywhere(project, scheduler):
    head = """
        import theorycheck as tc
        n, T = tc.dim("n", 1, 2), tc.dim("T", 1, 3)
        A, B, v, t = tc.matrix("A", n, n), tc.matrix("B", n, n), tc.vector("v", n), tc.index("t", T)
        """
    project.write(
        "lemmas/basics.py",
        f"""{head}
        product = tc.Inequality("product", tc.norm(A @ B) <= tc.norm(A) * tc.norm(B))
        triangle = tc.Inequality("triangle", tc.norm(A + B) <= tc.norm(A) + tc.norm(B))
        """,
    )
    project.write(
        "lemmas/kinds.py",
        f"""{head}
        from .basics import product
        tc.Inequality(
            "true.cited",
            tc.norm(A @ A + B) <= tc.norm(A) ** 2 + tc.norm(B),
            uses=["triangle"],
            by=[product.at(B=A), tc.norm(A @ A + B) <= tc.norm(A @ A) + tc.norm(B)],
        )
        Z, X = tc.matrix("Z", n, n, field="complex"), tc.random(tc.scalar("X", 0, 1))
        f, g = tc.function("f", n, smooth=1, convex=True), tc.family(tc.scalar("g", 0), T)
        y = tc.recurrence("y", 0, lambda t, y: y / 2 + g[t])
        bounds = dict(
            complex=(abs(tc.trace(Z)), n * tc.norm(Z)),
            recurrence=(y[T], tc.sum(g[t], over=t)),
            supremum=(tc.sup(tc.norm(A @ v), over=v, given=tc.norm(v) <= 1), tc.norm(A, "fro")),
            function=(tc.norm(f.grad(v)) ** 2, 2 * (f(v) - f(f.argmin))),
            law=(tc.E(X**2), tc.E(X)),
        )
        for name, (lhs, rhs) in bounds.items():
            tc.Inequality(f"true.{{name}}", lhs <= rhs)
            tc.Inequality(f"false.{{name}}", lhs <= rhs / 2, erratum="Halved.")
        """,
    )
    audit_everywhere(project, scheduler, "lemmas")
    cited = project.results("cluster")["true.cited"]
    assert {step["fate"] for step in cited["reasoning"]["steps"]} == {"proved"}
    assert project.command("verify", "cluster", "lemmas").returncode == 0


def test_a_deep_claim_split_over_workers_gets_the_result_of_one_process(project, scheduler):
    text = "import theorycheck as tc\nx = tc.scalar('x', 0, 1)\n"
    # It is false at larger sizes, so no proof cuts the search short.
    bound = "tc.exp(x) <= 1 + 4 * x / tc.dim('n', 1, 2)"
    project.write("bound.py", f"{text}claim = tc.Inequality('bound', {bound})")
    audit_everywhere(project, scheduler, "bound.py", "--effort", "deep")
    assert project.results("cluster")["bound"]["points"] >= 4_000_000


def test_the_bundled_paper_is_found_on_a_cluster(project, scheduler):
    project.audit("--select", "lemma2b", "--out", "local")
    project.audit("--select", "lemma2b", "--out", "remote", "--scheduler", scheduler)
    assert project.files("remote") == project.files("local") != {}


def test_users_files_travel_and_an_edit_is_seen(project, scheduler):
    project.script(
        "lemmas/a.py",
        f"""
        def run():
            from .late import VERDICT
            assert not __file__.startswith({str(project.root)!r})
            return VERDICT

        claim = Scripted("a", run)
        """,
    )
    for verdict in ("held", "inconclusive"):
        project.write("lemmas/late.py", f"VERDICT = {verdict!r}")
        project.audit("lemmas", "--scheduler", scheduler)
        assert project.results()["a"]["verdict"] == verdict


def test_a_killed_worker_loses_nothing(project, scheduler):
    killed = project.root / "killed"
    project.script(
        "lemmas/a.py",
        f"""
        import os, pathlib, signal

        def unlucky():
            if not (mark := pathlib.Path({str(killed)!r})).exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return "held"

        claims = [Scripted("unlucky", unlucky), *(Scripted(f"c{{n}}") for n in range(5))]
        """,
    )
    assert project.audit("lemmas", "--scheduler", scheduler).returncode == 0
    assert killed.exists()
    project.audit("lemmas", "--out", "local")
    assert project.files() == project.files("local")


def test_a_claim_that_runs_long_is_named(project, scheduler, monkeypatch):
    named = project.root / "named"
    wait = f"any(os.path.exists({str(named)!r}) or time.sleep(0.05) for _ in range(600))"
    project.script("lemmas/a.py", f"import os, time\nc = Scripted('c', lambda: {wait} and 'held')")
    monkeypatch.setattr("theorycheck.audit.workers.watching.TICK_SECONDS", 0.02)
    entries = collect([Path("lemmas")]).entries
    (result,) = run(entries, Settings(), scheduler=scheduler, tell=named.write_text)
    assert result.verdict == "held"
    assert "Still checking c after" in named.read_text()


def test_an_unreachable_scheduler_is_a_clear_error(project, monkeypatch):
    monkeypatch.setattr("theorycheck.audit.workers.cluster.CONNECT_SECONDS", 0.5)
    project.script("lemmas/a.py", "claim = Scripted('a')")
    with socket.socket() as closed:  # Bound but not listening, so no one else can have the port.
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = project.audit("lemmas", "--scheduler", address)
    assert done.returncode == 2
    assert f"Cannot reach a Dask scheduler at {address}" in done.stderr


def test_without_dask_the_error_names_the_extra(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    project.script("lemmas/a.py", "claim = Scripted('a')")
    assert "theorycheck[cluster]" in project.audit("lemmas", "--scheduler", "unused").stderr
