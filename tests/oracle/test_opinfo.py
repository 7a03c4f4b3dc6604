import json


def test_the_oracle_agrees_with_a_share_of_pytorchs_own_samples(session, module_output):
    counts = json.loads(module_output("benchmarks.opinfo", "--every", "7", "--json"))
    total = counts.pop("all")
    assert len(counts) >= 21 and all(each["agree"] for each in counts.values())
    least = 500 if session.setting.source.is_among("<2.16") else 100  # 2.16 has far fewer samples
    assert total["agree"] > 0.98 * sum(total.values()) > least
