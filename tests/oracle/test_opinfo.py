import json
import subprocess
import sys


def test_the_oracle_agrees_with_a_share_of_pytorchs_own_samples(root):
    command = [sys.executable, "-m", "benchmarks.opinfo", "--every", "7", "--json"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    total = counts.pop("all")
    assert len(counts) >= 21 and all(each["agree"] for each in counts.values())
    assert total["agree"] > 0.98 * sum(total.values()) > 500
