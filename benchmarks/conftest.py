"""Ends a run with each group's ratios, since only times taken side by side mean anything."""

from collections import defaultdict


def pytest_terminal_summary(terminalreporter, config):
    """List the benchmarks that went through `timing.timed`."""
    groups = defaultdict(list)
    for benchmark in config._benchmarksession.benchmarks:
        if benchmark.stats and "side" in benchmark.extra_info:
            groups[benchmark.group].append(benchmark)
    if groups:
        terminalreporter.section("speed against the fastest peer")
    for group, members in groups.items():
        peers = [each.stats.min for each in members if each.extra_info["side"] == "peer"]
        terminalreporter.line(group, bold=True)
        for each in sorted(members, key=lambda each: (each.extra_info["side"], each.stats.min)):
            info = each.extra_info
            ratio = f"{min(peers) / each.stats.min:7.2f}x" if peers else ""
            error = f"  error {info['error']:.0e}" if "error" in info else ""
            name = f"{info['side']}: {info['name']}"
            terminalreporter.line(f"  {name:<42}{each.stats.min * 1e3:11.3f} ms{ratio}{error}")
